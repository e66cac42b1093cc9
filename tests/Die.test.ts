import { Die } from "../Die";

/** Throws one new die many times and lists the faces that came up. */
function throwMany(times: number) {
  const die = new Die();
  return Array.from({ length: times }, () => {
    die.throw();
    return die.getFaceUp();
  });
}

// A fair die fails these tests less than once in a billion runs.
describe("a Die", () => {
  test("shows every whole number from 1 to 6, and nothing else", () => {
    expect([...new Set(throwMany(1000))].sort()).toEqual([1, 2, 3, 4, 5, 6]);
  });

  test.each([1, 2, 3, 4, 5, 6])("shows a %i about one time in six", (face) => {
    const count = throwMany(6000).filter((thrown) => thrown === face).length;
    expect(count).toBeGreaterThan(790);
    expect(count).toBeLessThan(1210);
  });

  test("can follow any face with any face", () => {
    const faces = throwMany(3000);
    const pairs = faces.slice(1).map((face, i) => `${faces[i]} then ${face}`);
    expect(new Set(pairs).size).toBe(36);
  });

  test("keeps its face until it is thrown again, whatever other dice do", () => {
    const [die, other] = [new Die(), new Die()];
    die.throw();
    const face = die.getFaceUp();
    for (let i = 0; i < 50; i++) {
      other.throw();
      expect(die.getFaceUp()).toBe(face);
    }
  });
});
