test: SftpInboxTest
