job: orders
origin:
  file: orders.csv
operations:
  - when: beforeRow
    script: Starfish.SetQueuedJSON(vals.lines)
stages:
  - name: Order
    table: sale
    action: upsert
    match: number
    onlyIfDifferent: true
    map:
      number: number
      account_id: {xref: accounts, key: account}
      contact_id: {xref: contacts, key: contact}
      placed: placed
  - name: Line
    table: sale_line
    repeat: true                                      # once for each record of the JSON array
    action: upsert
    match: [sale_id, sku]
    onlyIfDifferent: true
    map:
      sale_id: {stage: Order}
      sku: {queued: sku}
      quantity: {queued: qty, default: 1}
      price: {queued: price}
