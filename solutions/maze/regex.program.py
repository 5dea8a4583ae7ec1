import re
i=1
for l in[*open(0)][1::3]:print(re.sub('\S *.',lambda m:'#'*~-len(m[0])+' ',l[i:-1:6]));i+=3