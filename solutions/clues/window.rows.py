def f(g,y=1):
 for r in g:x=1;yield[f"{str([*zip(*g[-2%y:y+1])][-2%x:(x:=x+1)]).count('*')}*"[c>' ']for c in r];y+=1