s=>s.replace(/ /g,g=(n,i)=>[1,w=s.search`
`,++w,++w].map(d=>n-=-(s[i+d]>g)-(s[i-d]>g))|n)