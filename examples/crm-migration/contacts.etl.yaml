job: contacts
origin:
  file: contacts.csv
stages:
  - table: contact
    action: upsert
    match: id
    onlyIfDifferent: true
    map:
      id: {xref: contacts, key: id, default: null}
      account_id: {xref: accounts, key: account}
      first_name: {script: "Starfish.ParseName(vals.name, 'First')"}
      last_name: {script: "Starfish.ParseName(vals.name, 'Last')"}
      email: {script: "Starfish.IsEmailValid(vals.email) ? vals.email.toLowerCase() : null"}
    xref: {list: contacts, key: id}
next: orders
