job: every-key
description: Uses each key at least once.
parameters: {region: north, day: null}
connections:
  destination: {url: "jdbc:h2:new", user: sa, password: hunter2}
  old:
    url: jdbc:h2:old;PASSWORD=hunter2
    password: hunter2
  audit: {dataSource: pool}
mail:
  uri: smtp://localhost
  user: me
  password: "hunter2"
  from: etl@example.com
origin:
  query: select * from customer
  connection: old
  types: {balance: decimal}
  key: [id]
  changesOnly: true
  vanished: {stage: Gone, maxPercent: 5}
  dateFormat: dd.MM.yyyy
  locale: de-DE
  timeZone: Europe/Berlin
stages:
  - name: Account
    table: account
    action: upsert
    match: [name]
    autoLink: true
    ignore: [notes]
    create: true
    allowMultiple: true
    omitBlank: true
    onlyIfDifferent: true
    onBlank: skipRow
    skipIfAllBlank: true
    id: uuid
    condition: {bean: isActive}
    xref: {list: accounts, key: id}
    map:
      name: company
      kind: {field: type, values: {1: lead, NO: ~}, default: other}
      source: {value: import, insertOnly: true}
      seen: {now: true, noCompare: true}
      number: {counter: {start: 100, step: 10}}
      email: {bean: cleanEmail, skipIfBlank: true, truncate: true, stripNul: true}
      since: {dateFormat: yyyyMMdd, zeroDateAsNull: true, round: true}
      owner_id: {xref: users, key: owner}
      land_id:
        lookup: {table: land, column: id, match: {code: country}, connection: audit, cache: true}
  - queue: lines
    repeat: true
    map:
      account_id: {stage: Account}
      sku: {queued: item}
  - file: out.txt
    format: csv
    charset: UTF-16
    delimiter: ";"
    quote: "'"
    header: false
    nullText: NULL
    escapeFormulas: true
  - {name: Gone, table: account, connection: audit, action: delete, match: id}
operations:
  - {when: afterStage, stage: Account, variable: last, scriptFile: lib.js}
scripts: [lib.js]
statelessScripts: true
commitCount: 50
onError: {action: discardRecord, stopLimit: 7, rejectFile: bad.csv, event: BAD, mailTo: ops@example.com}
careful: true
logging: high
timeout: 600
scriptTimeout: 5
retryFor: 0
next: contacts
