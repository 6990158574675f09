name: crm
connections:
  destination: jdbc:sqlite:crm.db
