y=0
while r:=input():
 y+=1;w=0
 if y%3==2:print("".join(" #"[w:=w^(c=="\\")]for c in r[y-1::6]))