job: commit-10000
parameters:
  url:
  input:
connections:
  destination: {url: "{{url}}"}
origin:
  file: "{{input}}"
stages:
  - table: customer
commitCount: 10000
