a=open(0).read(999).split("\n")
for y,r in enumerate(a):print("".join([str(str([r[x-(x>0):x+2]for r in a[y-(y>0):y+2]]).count("*")),c][c>" "]for x,c in enumerate(r)))