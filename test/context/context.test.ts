import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ContextReader } from "../../src/text/context/context.js";
import { passage, read } from "./support.js";

/** One case a line: a text, then after `=>` the cue that must be reported. */
function cases(context, lines) {
  const rows = lines
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" => "));
  for (const [text, cue = null] of rows)
    it(text, () => expect(read(text.replaceAll("¶", "\n"))).toMatchObject({ context, cue }));
}

describe("negated, with the cue before", () =>
  cases(
    "negated",
    `She does not have [kidney failure]. => not have
    No [fever]. => No
    NO KNOWN DRUG [ALLERGIES]. => NO
    He denies chest pain, heart attack, coronary artery disease, [heart failure], arrhythmia. => denies
    Denies nausea, decreased appetite and [vomiting]. => Denies
    No rubs, murmurs, [gallops]. => No
    No fever, chills or [cough] were noted. => No
    She does not have fever, chills, or [cough]. => not have
    Negative for [diabetes]. => Negative for
    Review is negative for rash, [diabetes] and gout. => negative for
    Chest x-ray did not show any [CHF]. => not show any
    Cardiomegaly, no evidence of CHF or [pneumonia]. => no
    Cough w/o [fever]. => w/o
    He was ruled out for [myocardial infarction]. => ruled out for
    She was never diagnosed with [asthma]. => never
    She denies that she has [asthma]. => denies
    He is free of [pain]. => free of
    She is a non-[smoker]. => non
    No family history of stroke, [diabetes] or MI. => No
    There are no relatives with a history of [cancer]. => no
    He is not known to have [diabetes]. => not known
    She was not found to have [diabetes]. => not found
    She never developed a [fever]. => never developed
    He denies any of the following: fever, [cough]. => denies
    Denies: fever, [chills]. => Denies
    Denies:¶- fever¶- [chills] => Denies
    No [migraine without aura]. => No
    I didn't [lose] my [job]. => didn't
    i cant [pay] my [rent] => cant
    My [boss] never [yelled] at me. => never
    I have never [cheated] on my [wife]. => never
    患者否认高血压、[糖尿病]史。 => 否认
    无发热、[咳嗽]。 => 无
    我没有[失业]。 => 没有
    我沒有[失業]。 => 沒有`,
  ));

describe("negated, with the cue after", () =>
  cases(
    "negated",
    `[fever]: none => none
    [Blood Transfusion]: No => No
    Cough: yes, [Fever]: no, Rash: yes => no
    [Chest pain] - denied. => denied
    [Heart failure]: ruled out. => ruled out
    Gout, [heart failure], ruled out. => ruled out
    [Cough] is no longer present. => no longer present
    [Fever]? No. => No
    [Pneumonia] was ruled out. => ruled out
    [Fever], chills and cough are absent. => absent
    [Edema] is not present. => not present
    [HIV] test negative. => negative
    He is now [pain]-free. => free
    [发热]：无 => 无
    [乙肝]阴性。 => 阴性`,
  ));

describe("hypothetical", () =>
  cases(
    "hypothetical",
    `Return if he develops fever or [chest pain]. => if
    Call if [fever] occurs. => if
    Rule out [pneumonia]. => Rule out
    Pneumonia vs. [heart failure]. => vs
    I'm nervous about [failing] the [exam]. => nervous about
    r/o [MI] => r/o
    I still dream about [failing] [exams]. => dream about
    We cannot rule out [pneumonia]. => cannot rule out
    [Pneumonia] cannot be excluded. => cannot be excluded
    Possible [pneumonia]. => Possible
    A [stroke], hematoma or tumor should be ruled out. => should be ruled out
    Untreated, this can lead to a [stroke]. => can lead to
    I know. [Losing] a [parent] is so hard. => is
    [Losing] my [job] would be the end of me. => would
    I know. [Break] [ups] can be devastating. => can be
    This may represent early [pneumonia]. => may
    Risks that were discussed included bleeding and [stroke]. => Risks that
    I explained to him complications including leak and [sepsis]. => complications
    She is at risk for [stroke]. => risk for
    The risks of surgery were discussed, including but not limited to bleeding, [infection] and death. => risks of
    Heparin for [DVT] prophylaxis. => prophylaxis
    Tylenol as needed for [pain]. => as needed for
    DIFFERENTIAL DIAGNOSIS: Asthma, [pneumonia]. => DIFFERENTIAL DIAGNOSIS
    If I [lose] my [job], I will have nothing. => If
    I'm afraid that I will [lose] my [job]. => will
    I'm so scared of [losing] my [job]. => scared
    I am worried my [husband] is [cheating]. => worried
    I'll [fail] the [exam]. => I'll
    I almost [failed] my [exam]. => almost
    I just wanna [drop] out of [college]. => wanna
    I don't want to [lose] my [job]. => don't want
    My mother might [lose] her [job]. => might
    It was like [losing] a [friend]. => It was like
    I can't imagine [cheating] on my [wife]. => can't imagine
    Did you [lose] your [job]? => Did
    I'm afraid I [can't] [pay] the [rent]. => afraid
    我担心会[失业]。 => 会
    如果我[离婚]，孩子怎么办？ => 如果
    我甚至想过[离婚]。 => 想过`,
  ));

describe("someone else's", () =>
  cases(
    "other",
    `Mother died from [heart failure]. => Mother
    Her father had a [stroke] at 60. => father
    She reports that her mother died after years with [heart failure]. => mother
    The patient has a family history of gout and [diabetes]. => family history
    Family history is positive for hypertension, [heart failure], obesity. => Family history is positive for
    She takes care of her father with [dementia]. => father
    FH: [diabetes] => FH
    FAMILY HISTORY: Remarkable for cancer. Also [CHF].¶¶PLAN: Rest. => FAMILY HISTORY
    Family history¶¶- gout¶- [diabetes] => Family history
    FAMILY HISTORY:¶Mother: gout¶Cardiac: [CHF] => FAMILY HISTORY
    The patient has a brother with [asthma]. => brother
    There is [diabetes] in her maternal aunt. => aunt
    [Asthma] runs in the family. => runs in the family
    She is upset by her mother's [cancer]. => mother's
    Her father is 67. He has [diabetes]. => father
    My wife [lost] her [job]. => her
    My brother [failed] the [exam]. => brother
    I am so sorry that you [lost] your [job]. => your
    I felt sad when a friend of mine [failed] the final [exam]. => friend
    My friend's [boyfriend] [cheated] on her. => friend's
    I heard that her [mom] [died]. => her
    My sister [argued] with my [mother]. => sister
    I lent her money so she can [pay] [rent]. => she
    My mom has [depression]. => mom
    My [friend] [lost] his keys. => his
    My sister in law's [husband] was [cheating]. => law's
    我朋友[失业]了。 => 朋友
    患者母亲有[糖尿病]。 => 母亲
    家族史：[高血压]。 => 家族史`,
  ));

describe("affirmed", () =>
  cases(
    "affirmed",
    `He has [kidney failure].
    No fever, but she has a [cough].
    No fever. [Cough] for a week.
    No fever; [cough] persists.
    No fever, has [cough].
    No edema, mild [wheezing].
    Denies fever and complains of [cough].
    Patient without fever presents with [cough].
    Afebrile (no chills) with [cough].
    She is not taking Lasix for her [CHF].
    No change in her [CHF].
    [CARDIOVASCULAR]: No murmur.
    Fever: no, [Cough]: yes
    He has [CHF] and pneumonia was ruled out.
    Gram-negative [sepsis].
    ER negative [breast cancer].
    She has [migraine without aura].
    We will continue therapy for [heart failure].
    A woman with a family history of gout who presents with a [stroke].
    Risk factors include [hypertension].
    In May [pneumonia] was diagnosed.
    Her mother reports that he has [asthma].
    Mother states [fever] began on Monday.
    The patient lives with her daughter and has [diabetes].
    Her mother had a stroke, and the patient has [diabetes].
    Her father died. She has [diabetes].
    The child has [asthma].
    She was brought by her mother with a [fever].
    Without treatment his [asthma] worsened.
    Tylenol did not relieve the [fever].
    [Gout], heart failure, ruled out.
    FAMILY HISTORY: Gout.¶¶ASSESSMENT: [CHF].
    FAMILY HISTORY: Gout. ASSESSMENT: [CHF].
    Family history: gout.¶She was admitted with [CHF].
    I [lost] my [job] and I'm worried I won't get another.
    I can't believe I [lost] my [job].
    I didn't study and [failed] the [exam].
    I haven't slept since [losing] my [job].
    I'm scared because I [lost] my [job].
    I'm worried about my [debt].
    I was scared to tell my parents I [failed] the [exam].
    I can't stop [arguing] with my [mother].
    No, I [lost] my [job].
    I [can't] [afford] my [bills].
    I have no job, [no] [money].
    My [girlfriend] [cheated] on me.
    My [parents] [divorced].
    My girlfriend of 10 years [broke] [up] with me.
    My husband and I have [lost] our [jobs].
    Me and my girlfriend [broke] [up].
    It got worse, me and my bf [broke] [up].
    [Losing] my [job] is hard.
    Worsening [edema] is noted.
    The [fracture] will be reduced.
    I live with my mother and [failed] the [exam].
    My boss makes me [work] [overtime].
    我和丈夫[吵架]了。
    他和我[分手]了。
    我[妈妈][去世]了。
    无发热，有[咳嗽]。`,
  ));

describe("sections", () => {
  it("gives the nearest heading, and passes over mere labels", () => {
    const note = "CHIEF COMPLAINT: Cough.\n\nPhysical Exam:\nLungs: [wheezing].\n\nPLAN: Rest.";
    expect(read(note).section).toBe("Physical Exam");
    expect(read("[Cough].\n\nPLAN: Rest.").section).toBeNull();
  });

  it("finds a heading in a note whose line breaks were lost", () => {
    expect(read("Takes aspirin.,FAMILY HISTORY: , [Stroke].").section).toBe("FAMILY HISTORY");
  });
});

describe("the subject", () => {
  it("takes she for the patient in a note, and for someone else in a post", () => {
    expect(read("I saw this patient today. She has [asthma].").context).toBe("affirmed");
    expect(read("I miss my sister. She has [asthma].").context).toBe("other");
  });

  it("follows the caller where the text shows nothing, and the option always", () => {
    expect(read("She has [asthma].", {}, "writer").context).toBe("other");
    expect(read("I miss my sister. She has [asthma].", { subject: "patient" }).context).toBe("affirmed");
  });
});

it("reads any token of any jumble of cues, and quotes its cue from the text", () => {
  const words =
    `no not if may risk including was ruled out mother my her I she with and or but that free none in the family
    FAMILY HISTORY fever who , . : ? ( ) - 1. [x] ☐ (-) + Yes No: quit smoker resolved non vs 1990 sin ni 没有 不 我 和 母亲 、 ， 阴性`.split(
      /\s+/,
    );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...words, "\n"), { maxLength: 14 }), (parts) => {
      const text = parts.join(" ");
      const analysed = passage(text);
      for (const subject of ["patient", "writer"]) {
        const reader = new ContextReader(analysed, { subject, language: parts.length % 2 ? "es" : "en" });
        for (const at of analysed.tokens.keys()) {
          const { context, cue } = reader.read([at]);
          expect(cue === null).toBe(context === "affirmed");
          expect(text).toContain(cue ?? "");
          expect(reader.isNegated(at)).toBe(context === "negated");
          // What was asked before changes nothing.
          const fresh = new ContextReader(analysed, { subject, language: parts.length % 2 ? "es" : "en" });
          expect(fresh.read([at])).toEqual(reader.read([at]));
        }
      }
    }),
    { numRuns: 800, seed: 16 },
  );
});
