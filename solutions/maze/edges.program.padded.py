i=p=0
for l in[*open(0)][::3]:i+=3;print(p:=''.join(" #"[(a=='#')^(b>l)]for a,b in zip(p or l,l[i::6])))