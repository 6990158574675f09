job: orders
parameters:
  server: sftp.example.com
  password: "{{env:SFTP_PASSWORD}}"
  smtp: localhost:25
connections:
  destination: jdbc:sqlite:orders.db
mail: {uri: "smtp://{{smtp}}", from: etl@example.com}
origin:
  uri: "sftp://etl@{{server}}/outgoing?password={{password}}&knownHostsFile=known_hosts&doneFileName=${file:name}.done"
operations:
  - when: oncePerJob
    script: |
      Starfish.ExecSQL("create table if not exists orders (id integer primary key, customer text, quantity integer)")
stages:
  - table: orders
onError:
  action: discardRecord
  stopLimit: 1
  mailTo: operations@example.com
