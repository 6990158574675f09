// What rewritten scripts call for their tokens. Returns the function that makes it forget the last call.
'use strict';

(function (seal, { value, text, marked, recall, letLoose, looseText }) {
  // A value on its way into SQL. sql is its text with marks for tokens: undefined if there are none, null if unknown.
  class Traced {
    constructor(value, sql) {
      this.value = value;
      this.sql = sql;
    }
  }

  const variables = new Map();
  const isObject = value => Object(value) === value;
  const unwrapped = operand => operand instanceof Traced ? operand.value : operand;
  const joined = (a, b) => a === null || b === null ? null : a + b;
  const added = value => '' + value;

  // A number is harmless wherever it came from.
  function sqlOf(operand, spell) {
    if (operand instanceof Traced) {
      return operand.sql === undefined ? spell(operand.value) : operand.sql;
    }
    return typeof operand === 'string' || isObject(operand) ? recall(spell(operand)) : spell(operand);
  }

  function plus(a, b) {
    const value = unwrapped(a) + unwrapped(b);
    return new Traced(value, typeof value === 'string' ? joined(sqlOf(a, added), sqlOf(b, added)) : undefined);
  }

  Object.freeze(Object.assign($etl, {
    value,
    text,
    looseText,

    looseValue(token) {
      looseText('', token, '');
      return value(token);
    },

    plain: value => new Traced(value, undefined),
    token: token => new Traced(value(token), marked('', token, '')),
    literal: (...parts) => parts.length === 1 ? new Traced(parts[0], parts[0]) : new Traced(text(...parts), marked(...parts)),
    sum: (...operands) => operands.reduce(plus),

    template(texts, ...operands) {
      let value = texts[0], sql = texts[0];
      operands.forEach((operand, i) => {
        value += String(unwrapped(operand)) + texts[i + 1];
        sql = joined(joined(sql, sqlOf(operand, String)), texts[i + 1]);
      });
      return new Traced(value, sql);
    },

    keep(name, operand) {
      const value = unwrapped(operand);
      if (operand instanceof Traced && typeof operand.sql === 'string') {
        letLoose(String(value), operand.sql);
      }
      if (typeof value === 'string') {
        variables.set(name, new Traced(value, sqlOf(operand, added)));
      } else if (operand instanceof Traced && (operand.sql !== undefined || !isObject(value))) {
        variables.set(name, operand);
      } else {
        variables.delete(name);
      }
      return value;
    },

    // The variable may have been set where it is not traced, or be another of the same name.
    read(name, value) {
      const kept = variables.get(name);
      return kept !== undefined && Object.is(kept.value, value) ? kept : value;
    },

    sql: operand => operand instanceof Traced && operand.sql !== null && (operand.sql !== undefined || typeof operand.value === 'string')
      ? seal + sqlOf(operand, added)
      : unwrapped(operand),
  }));

  return () => variables.clear();
})
