s=>s.replace(/./g,(n,i)=>1/n?"*":[1,w=s.search`
`,++w,++w].map(d=>n-=!+s[i+d]+!+s[i-d],n=8)|n)