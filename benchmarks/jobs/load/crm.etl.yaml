job: crm
parameters:
  url:
  input:
connections:
  destination: {url: "{{url}}"}
origin:
  file: "{{input}}"
stages:
  - name: Account
    table: account
    action: upsert
    match: [name]
    map: {name: company, country: country}
  - name: Contact
    table: contact
    map:
      account_id: {stage: Account}
      full_name: full_name
      email: {script: "vals.email.toLowerCase()"}
      balance: balance
operations:
  - when: afterRow
    script: Starfish.XRefWrite("contacts", Starfish.Origin("id"), Starfish.GetStageValue(1, "#ID"))
