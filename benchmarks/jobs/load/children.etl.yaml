job: children
parameters:
  url:
  input:
connections:
  destination: {url: "{{url}}"}
origin:
  file: "{{input}}"
stages:
  - name: Person
    table: person
    map: {full_name: full_name, email: email}
  - table: employment
    map: {person_id: {stage: Person}, company: company, country: country}
  - table: wallet
    map: {person_id: {stage: Person}, balance: balance, active: active}
  - table: remark
    map: {person_id: {stage: Person}, updated_at: updated_at, notes: notes}
