'use strict';

(function ({ type, constants, whole, bytes }, java) {
  const MAX_RANDOM_BYTES = 2 ** 20;
  const hash = (algorithm, data, key) => bytes(java.hash(algorithm, bytes(data?.readToEnd?.() ?? data, 'what is hashed'), key));
  const part = (data, offset, count) => offset === undefined ? data
    : data.slice(whole(offset, 'the offset', data.length), offset + whole(count, 'the count', data.length - offset));
  const named = (name, made) => Object.defineProperty(made, 'name', { value: name });

  const types = {
    RandomNumberGenerator: constants('RandomNumberGenerator', {
      GetBytes: count => bytes(java.random(whole(count, 'the count', MAX_RANDOM_BYTES))),
    }),
  };

  for (const algorithm of ['MD5', 'SHA1', 'SHA256', 'SHA384', 'SHA512']) {
    types[algorithm] = type(named(algorithm, class {
      static Create() { return new types[algorithm](); }
      static HashData(data) { return hash(algorithm, data, null); }

      ComputeHash(data, offset, count) { return hash(algorithm, part(data, offset, count), null); }
      Dispose() {}
    }));

    types[`HMAC${algorithm}`] = type(named(`HMAC${algorithm}`, class {
      constructor(key) { this.Key = key; }

      static HashData(key, data) { return hash(algorithm, data, bytes(key, 'the key')); }

      ComputeHash(data, offset, count) { return hash(algorithm, part(data, offset, count), bytes(this.Key, 'the key')); }
      Dispose() {}
    }), { Key: null });
  }

  return { 'System.Security.Cryptography': types };
})
