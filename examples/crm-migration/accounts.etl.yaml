job: accounts
origin:
  file: accounts.csv
operations:
  - when: oncePerJob
    scriptFile: tables.js
stages:
  - table: account
    action: upsert
    match: id
    onlyIfDifferent: true
    map:
      id: {xref: accounts, key: id, default: null}    # none yet: the database makes one
      name: company
      country: country
      tier: {values: {G: gold, S: silver}, default: standard}
    xref: {list: accounts, key: id}                   # old id -> new id
next: contacts
