job: products
parameters:
  shop: https://shop.example.com
  secret: "{{env:SHOP_SECRET}}"
connections:
  destination: jdbc:sqlite:shop.db
apis:
  shop:
    url: "{{shop}}/api"
    oauth2: {tokenUrl: "{{shop}}/token", clientId: etl, clientSecret: "{{secret}}"}
origin:
  api: shop
  uri: products?limit=2
  paging: {cursor: $.next, parameter: after}
  path: $.data
  fields: {supplier_name: $.supplier.name}
stages:
  - table: product
    create: true
    action: upsert
    match: sku
    map: {sku: sku, name: name, stock: stock, supplier: supplier_name}
