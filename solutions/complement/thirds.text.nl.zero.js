s=>s.replace(/./g,g=(d,i)=>d>"*"?"*":d>0?s[i]>0:g(d=d<0||~s.search`
`,i)+g(d,i-d)+g(d,i+d))