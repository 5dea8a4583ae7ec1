def f(s):
 w=s.find('\n')+1;t=-~w*' '+s
 for c in s:print(end=f"\n{sum(t[k//3*w+k%3:]>'+'for k in range(9))}*"[ord(c)//24]);t=t[1:]