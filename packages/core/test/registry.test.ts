import { expect, test } from "vitest";
import { createContext, createRegistry, PagewiseError, withDefaults } from "../src/index.ts";

const pass = (name, more = {}) => ({ name, pagePass() {}, ...more });
const names = (registry) => registry.plugins.map(({ name }) => name);

test("use and without leave the registry as it was", () => {
  const first = createRegistry([pass("a")]);
  const second = first.use(pass("b"));
  expect([names(first), names(second), names(second.without("a"))]).toEqual([["a"], ["a", "b"], ["b"]]);
  expect(() => first.without("b")).toThrow('no plugin is named "b"');
});

test("plugins move only as far as before and after demand", () => {
  const plugins = [
    pass("a", { after: ["b", "absent"] }),
    pass("b"),
    pass("c"),
    pass("d"),
    pass("e", { before: ["d"] }),
  ];
  expect(names(createRegistry(plugins))).toEqual(["b", "a", "c", "e", "d"]);
});

test("a cycle, a duplicate and a missing name are refused", () => {
  expect(() => createRegistry([pass("a", { after: ["b"] }), pass("b", { after: ["a"] })])).toThrow(
    '"a" after "b" after "a"',
  );
  expect(() => createRegistry([pass("a"), pass("a")])).toThrow('two plugins are named "a"');
  expect(() => createRegistry([pass])).toThrow("call its factory");
});

test("what a hook throws or rejects with names its plugin, unless it is a PagewiseError", async () => {
  const [hook] = createRegistry([pass("clumsy")]).hooks("pagePass");
  const throwing = (error) => () => {
    throw error;
  };
  expect(() => hook.call(throwing(new Error("oops")))).toThrow('plugin "clumsy" failed in its pagePass: oops');
  const [reader] = createRegistry([{ name: "slow", reader: { accepts() {}, open() {} } }]).hooks("reader");
  await expect(reader.call(() => Promise.reject("late"))).rejects.toThrow('plugin "slow" failed in its reader: late');
  expect(() => hook.call(throwing(new PagewiseError("limit", "too big")))).toThrow(/^too big$/);
});

test.each([
  [{ pagepass() {} }, "pagepass is not a hook"],
  [{ pagePass: {} }, "its pagePass must be a function"],
  [{ formatter() {} }, "its formatter must be an object with start()"],
  [{ formatter: { start() {} } }, "its formatter must name its format"],
  [{ pagePass() {}, needs: "tables" }, "needs must be a list"],
])("a misshapen plugin is refused by name, case %#", (parts, reason) => {
  expect(() => createRegistry([{ name: "odd", ...parts }])).toThrow(`plugin "odd": ${reason}`);
});

test.each([
  ["pagePass", () => Promise.reject("late"), "only a reader may be async"],
  ["solver", () => {}, "it must return a list"],
  ["formatter", { format: "f", start() {} }, "it returned nothing"],
])("a %s that returns the wrong thing is named", (name, hook, reason) => {
  const [contribution] = createRegistry([{ name: "odd", [name]: hook }]).hooks(name);
  expect(() => contribution.call(hook.start ?? hook)).toThrow(new RegExp(`^plugin "odd" .*${reason}`));
});

test("features bring in what their passes need, in turn", () => {
  const registry = createRegistry([
    pass("t", { provides: "tables", needs: ["rules"] }),
    pass("o", { provides: "order", needs: ["tables"] }),
  ]);
  expect(registry.withNeeds(["order"])).toEqual(new Set(["order", "tables", "rules"]));
  expect(registry.withNeeds([])).toEqual(new Set());
});

test("options are checked against the defaults", () => {
  expect(withDefaults("p", { gap: 1, on: true }, { gap: 2, on: undefined })).toEqual({ gap: 2, on: true });
  expect(() => withDefaults("p", { gap: 1 }, { gaps: 2 })).toThrow('p has no option "gaps"; its options: gap');
  expect(() => createContext({ options: { limits: { nesting: "deep" } } })).toThrow("must be of type number");
});
