f=lambda c,*g,i=1:''.join(f(r,*zip(*(g or c)[-2%i:(i:=i+1)]))for r in c if r!=c)or f"\n{sum(d>'*'for d in sum(g,()))}*"[ord(c)//24]
print(f([*open(0)]))