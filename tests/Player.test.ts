import { Player } from "../Player";

describe("a Player", () => {
  test("starts on square 1, with no name and no symbol", () => {
    const player = new Player();
    expect(player.getName()).toBe("");
    expect(player.getSymbol()).toBe("");
    expect(player.getPosition()).toBe(1);
  });

  test("remembers the last name that it was given", () => {
    const player = new Player();
    player.setName("Aaron");
    player.setName("Quinn");
    expect(player.getName()).toBe("Quinn");
  });

  test("goes to the square that it is given, up or down", () => {
    const player = new Player();
    for (const square of [17, 144, 3]) {
      player.setPosition(square);
      expect(player.getPosition()).toBe(square);
    }
  });

  // A fair choice fails this test less than once in a billion runs.
  test("picks its symbol from all the letters a to z, and from nothing else", () => {
    const player = new Player();
    const symbols = new Set();
    for (let i = 0; i < 2600; i++) {
      player.setSymbol();
      symbols.add(player.getSymbol());
    }
    expect([...symbols].sort()).toEqual([..."abcdefghijklmnopqrstuvwxyz"]);
  });

  test("is not changed by another player", () => {
    const [player, other] = [new Player(), new Player()];
    other.setName("Quinn");
    other.setSymbol();
    other.setPosition(9);
    expect([player.getName(), player.getSymbol(), player.getPosition()]).toEqual(["", "", 1]);
  });

  test("describes itself as name (symbol): position", () => {
    const player = new Player();
    player.setName("Aaron");
    player.setSymbol();
    player.setPosition(12);
    expect(player.toString()).toBe(`Aaron (${player.getSymbol()}): 12`);
  });
});
