job: rejects
parameters:
  url:
  input:
  output:
connections:
  destination: {url: "{{url}}"}
origin:
  file: "{{input}}"
stages:
  - table: customer
onError:
  action: discardRecord
  rejectFile: "{{output}}"
