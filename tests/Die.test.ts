import { Die } from "../Die";

const FACES = 6;
const EVERY_FACE = Array.from({ length: FACES }, (_, i) => i + 1);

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
  test(`shows every whole number from 1 to ${FACES}, and nothing else`, () => {
    expect([...new Set(throwMany(200 * FACES))].sort((a, b) => a - b)).toEqual(EVERY_FACE);
  });

  test(`shows each face about one time in ${FACES}`, () => {
    const faces = throwMany(1000 * FACES);
    for (const face of EVERY_FACE) {
      const count = faces.filter((thrown) => thrown === face).length;
      expect(count).toBeGreaterThan(770);
      expect(count).toBeLessThan(1230);
    }
  });

  test("can follow any face with any face", () => {
    const faces = throwMany(50 * FACES * FACES);
    const pairs = faces.slice(1).map((face, i) => `${faces[i]} then ${face}`);
    expect(new Set(pairs).size).toBe(FACES * FACES);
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
