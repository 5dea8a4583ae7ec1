s=open(0).read()
w=10**-~s.find('\n')
n=int(s[::-1].translate('0'*48+'1'*9))*111
n+=n*w+n//w
for c in s:n//=10;print(end=f"\n{n%10}*"[ord(c)//24])