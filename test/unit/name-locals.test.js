import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { nameLocals } from '../../scripts/name-locals.js';

const iife = (body) => `(function(){${body}})()`;

test('alike functions get the same names', () => {
  const [first, second] = nameLocals(iife('let A=(q,z)=>q.length+z;let B=(x,y)=>x.length+y;')).match(
    /\(\w,\w\)=>[^;]+/g,
  );
  assert.equal(first, second);
});

for (const [name, body] of Object.entries({
  'an outer variable': 'let e=1;return(q=>q+e)(2)',
  'a global': 'return(q=>q+t)(2)+(q=>z=>q+z+t)(3)(4)',
  'a shorthand property': 'return(q=>{let{z}={z:q+1},x=3;return JSON.stringify({q,z,y:x})})(1)',
  'an unused catch parameter': 'return(()=>{try{throw 1}catch(q){let z=2;return z}})()',
  'an unused var in a block': 'return(()=>{{let z=2;{var q}return z}})()',
  'private names': 'return new class{#q=1;#z=2;#x(){return this.#q-this.#z}get a(){return this.#x()}}().a',
  'a default value': 'return(q=>((z=q)=>{let x=5;return z+x})())(1)',
})) {
  test(`renaming respects ${name}`, () => {
    const run = (code) => runInNewContext(code, { t: 10 });
    assert.notEqual(nameLocals(iife(body)), iife(body));
    assert.equal(run(nameLocals(iife(body))), run(iife(body)));
  });
}
