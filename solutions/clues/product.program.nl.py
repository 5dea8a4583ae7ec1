s=open(0).read()
w=10**-~s.find('\n')
n=int(s[::-1].translate('100'*15))*111
n+=n*w+n//w
for c in s:n//=10;print(end=f"{n%10}{c}"[c!=' '])