import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isDate, parseDate, readDates } from "../../src/formats/dates.js";

const column = (texts, order) =>
  readDates(
    texts.map((text, index) => ({ text, place: { file: "a.csv", line: index + 2 } })),
    order,
  );

describe("a date", () => {
  it.each([
    "2020-11-30",
    " 2020/11/30 ",
    "2020.11.30",
    "20201130",
    "20201130235901",
    "2020-11-30T23:59:01.123-08:00",
    "2020-11-30 00:30:00+01",
    "2020-11-30 23:59:01 UTC",
    "30/11/2020",
    "11/30/2020 11:59:01 PM",
    "11/30/20 0:05",
    "30.11.2020",
    "30. 11. 2020",
    "30-NOV-20",
    "30-NOV-20 11.59.01.000000000 PM",
    "30NOV2020:23:59:01",
    "Nov 30, 2020",
    "Nov 30 2020 11:59PM",
    "Monday, November 30th, 2020",
    "Mon Nov 30 23:59:01 +0000 2020",
    "Mon, 30 Nov 2020 23:59:01 GMT",
    "2020 Nov 30",
    "30 de noviembre de 2020",
    "2020年11月30日",
    "２０２０/１１/３０",
    "44165",
    "44165.99",
    "1606780741",
    "1606780741000",
  ])("is read from %j", (text) => {
    expect(parseDate(text)).toBe("2020-11-30");
  });

  it.each([
    ["3. März 2021", "2021-03-03"],
    ["mar, 1 dic 2020", "2020-12-01"],
    ["05/05/2021", "2021-05-05"],
    ["31/12/69", "1969-12-31"],
    ["2101-01-01", "2101-01-01"],
    ["", undefined],
    ["NULL", undefined],
    ["NaT", undefined],
  ])("%j is %s", (text, date) => {
    expect(parseDate(text)).toBe(date);
  });

  it.each([
    "2021-02-29",
    "13/13/2020",
    "2020",
    "2020-11",
    "Nov 2020",
    "March 5",
    "18596",
    "soon",
    "13:05",
    "0020-01-01",
  ])("is not %j", (text) => {
    expect(isDate(text)).toBe(false);
    expect(() => parseDate(text)).toThrow(/is not a date/);
  });
});

describe("a column of dates", () => {
  it("is settled by any of its rows", () => {
    expect(column(["01/02/2024", "", "13/02/2024"])).toEqual(["2024-02-01", undefined, "2024-02-13"]);
    expect(column(["01/02/2024", "2024-03-04", "02/13/2024"])).toEqual([
      "2024-01-02",
      "2024-03-04",
      "2024-02-13",
    ]);
    expect(column(["24-03-15", "99-12-01"])).toEqual(["2024-03-15", "1999-12-01"]);
  });

  it("names the flag when no row settles it", () => {
    expect(() => column(["05/05/2024", "01/02/2024"])).toThrow(
      /line 3: .*could be 2024-02-01 or 2024-01-02.*--date-order dmy or --date-order mdy/,
    );
    expect(() => column(["24-03-15"])).toThrow(/--date-order dmy or --date-order ymd/);
    expect(column(["01/02/03"], "ymd")).toEqual(["2001-02-03"]);
  });

  it("may not mix orders, or go against the one given", () => {
    expect(() => column(["13/02/2024", "02/13/2024"])).toThrow(/line 3: .*another order.*line 2/);
    expect(() => column(["13/02/2024"], "mdy")).toThrow(/not in the order mdy/);
  });

  it("is read rightly or refused, in any locale's short form", () => {
    const days = fc.array(fc.date({ min: new Date("1970"), max: new Date("2060"), noInvalidDate: true }), {
      minLength: 1,
    });
    fc.assert(
      fc.property(days, fc.constantFrom("en-US", "en-GB", "de", "es", "nl", "zh", "sv"), (dates, locale) => {
        const written = dates.map((date) => date.toLocaleDateString(locale, { timeZone: "UTC" }));
        const isOpen =
          !["zh", "sv"].includes(locale) &&
          dates.every((date) => date.getUTCDate() <= 12) &&
          dates.some((date) => date.getUTCDate() !== date.getUTCMonth() + 1);
        if (isOpen) expect(() => column(written)).toThrow(/--date-order/);
        else expect(column(written)).toEqual(dates.map((date) => date.toISOString().slice(0, 10)));
      }),
    );
  });
});
