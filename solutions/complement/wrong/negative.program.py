a=open(0).read().split()
for y,r in enumerate(a):print("".join(["*",".12345678"[sum(c>"*"for r in a[y-1:y+2]or a[:y+2]for c in r[x-1:x+2]or r[:x+2])]][c<"+"]for x,c in enumerate(r)))