'use strict';

(function ({ importNamespace, fail, type, expect, text, instance, whole, bytes, millis, list }, java) {
  const { TimeSpan } = importNamespace('System');
  const { Encoding } = importNamespace('System.Text');
  const { MemoryStream } = importNamespace('System.IO');

  // Kept apart from their objects, so that logging one shows no secret.
  const secrets = new WeakMap();

  const PrivateKeyFile = type(class PrivateKeyFile {
    constructor(source, passphrase = null) {
      if (typeof source === 'string' && /\n|PRIVATE KEY/.test(source)) {
        fail('PrivateKeyFile takes the name of a file; put the text of a key in a MemoryStream');
      }
      const key = typeof source === 'string' ? java.readKey(source) : instance(source, MemoryStream, 'the key').readToEnd();
      secrets.set(this, { key, passphrase: passphrase === null ? null : text(passphrase, 'the passphrase') });
    }
  });

  const PasswordAuthenticationMethod = type(class PasswordAuthenticationMethod {
    constructor(user, password) { secrets.set(this, { password: text(password, 'the password') }); }
  });

  const PrivateKeyAuthenticationMethod = type(class PrivateKeyAuthenticationMethod {
    constructor(user, ...keys) {
      const [key, ...others] = keys.flat();
      secrets.set(this, others.length ? fail('give one PrivateKeyFile') : secrets.get(instance(key, PrivateKeyFile, 'the key')));
    }
  });

  const ConnectionInfo = type(class ConnectionInfo {
    // The port may be left out.
    constructor(host, ...others) {
      const [port, user, ...methods] = typeof others[0] === 'number' ? others : [22, ...others];
      this.Host = text(host, 'the host');
      this.Port = port;
      this.Username = text(user, 'the user name');
      const given = methods.flat().map(method => typeof method === 'string' ? { password: method }
        : secrets.get(expect(secrets.has(method), method, 'each way to sign in', 'an authentication method, after a port that is a number')));
      secrets.set(this, Object.assign({ password: null, key: null, passphrase: null }, ...given));
    }
  }, { Host: null, Port: 22, Username: null, Timeout: TimeSpan.FromSeconds(30) });

  const SftpFile = type(class SftpFile {
    get LastWriteTime() { return this.LastWriteTimeUtc; }
  }, {
    Name: null, FullName: null, Length: 0, IsDirectory: false, IsRegularFile: false, IsSymbolicLink: false, LastWriteTimeUtc: null,
  });

  const SftpClient = type(class SftpClient {
    #info;
    #link = null;

    constructor(...given) { this.#info = given[0] instanceof ConnectionInfo ? given[0] : new ConnectionInfo(...given); }

    get ConnectionInfo() { return this.#info; }
    get IsConnected() { return this.#link !== null && java.IsConnected(this.#link); }
    get WorkingDirectory() { return this.#call('WorkingDirectory', '.'); }

    Connect() {
      const { Host, Port, Username, Timeout } = this.#info;
      const { password, key, passphrase } = secrets.get(this.#info);
      this.Disconnect();
      this.#link = java.Connect(text(Host, 'the host'), whole(Port, 'the port', 65535), text(Username, 'the user name'),
        password, key, passphrase, millis(Timeout, 'ConnectionInfo.Timeout'));
    }

    Disconnect() {
      if (this.#link !== null) {
        java.Disconnect(this.#link);
        this.#link = null;
      }
    }

    Dispose() { this.Disconnect(); }
    ChangeDirectory(path) { this.#call('ChangeDirectory', path); }
    CreateDirectory(path) { this.#call('CreateDirectory', path); }
    DeleteDirectory(path) { this.#call('DeleteDirectory', path); }
    DeleteFile(path) { this.#call('DeleteFile', path); }
    Exists(path) { return this.#call('Exists', path); }
    ListDirectory(path) { return list(this.#call('ListDirectory', path).map(entry => Object.assign(new SftpFile(), entry))); }
    RenameFile(from, to, replace = false) { this.#call('RenameFile', from, named(to), replace === true); }
    DownloadFile(path, stream) { instance(stream, MemoryStream, 'the stream').Write(this.ReadAllBytes(path)); }
    ReadAllBytes(path) { return bytes(this.#call('DownloadFile', path)); }
    ReadAllText(path, encoding) { return new (importNamespace('System.IO').StreamReader)(new MemoryStream(this.ReadAllBytes(path)), encoding).ReadToEnd(); }
    WriteAllBytes(path, content) { this.#call('UploadFile', path, bytes(content, 'the content'), true); }
    WriteAllText(path, content, encoding = Encoding.UTF8) { this.WriteAllBytes(path, encoding.GetBytes(content)); }

    UploadFile(stream, path, replace = true) {
      this.#call('UploadFile', path, instance(stream, MemoryStream, 'the stream').readUnread(), replace !== false);
    }

    #call(member, path, ...others) {
      const link = this.#link ?? fail('the SftpClient is not connected; call Connect first');
      return java[member](link, millis(this.OperationTimeout, 'OperationTimeout'), named(path), ...others);
    }
  }, { OperationTimeout: TimeSpan.FromHours(1) });

  const named = path => text(path, 'the path') || fail('the path is empty; "." is the working directory');

  return {
    'Renci.SshNet': { ConnectionInfo, PasswordAuthenticationMethod, PrivateKeyAuthenticationMethod, PrivateKeyFile, SftpClient },
    'Renci.SshNet.Sftp': { SftpFile },
  };
})
