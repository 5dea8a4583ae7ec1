a=open(0).read().split()
for y,r in zip(range(30),a):print("".join(["*",".12345678"[sum(c>"*"for r in a[y-(y>0):y+2]for c in r[x-(x>0):x+2])]][c<"+"]for x,c in enumerate(r)))