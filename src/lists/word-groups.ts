/** The groups of words that a pattern may name in braces, as in "{relative} died". Model-written. */

const RELATIVES = `mother mom mum mommy mummy momma mama ma father dad daddy papa parent folks brother sister sibling twin bro sis
  son daughter child kid baby grandmother grandma granny gran nan nana nanna grandmom gramma grandfather grandpa granddad
  grandad gramps grandparent grandson granddaughter grandchild aunt auntie aunty uncle cousin niece nephew stepmother
  stepmom stepfather stepdad stepparent stepbrother stepsister stepson stepdaughter godmother godfather relative
  family`;
const PARTNERS = `husband wife boyfriend girlfriend partner spouse fiance fiancee bf gf hubby ex lover soulmate sweetheart`;
const FRIENDS = `friend bestfriend bff bestie buddy pal mate roommate flatmate housemate classmate coworker colleague
  neighbor mentor`;
const PETS = `dog cat pet puppy pup kitten kitty horse rabbit bunny hamster parrot bird goldfish fish pig ferret doggo doggy`;
const STRANGERS = `man woman guy girl boy lady person people someone somebody everyone everybody anyone boss manager supervisor
  employer landlord teacher professor coach student peer stranger babysitter therapist doctor priest member teen teenager
  adult bully abuser`;

function wordsIn(...lists: string[]): readonly string[] {
  return lists.flatMap((list) => list.split(/\s+/));
}

/** The first word of a group stands for it where one word is needed. */
export const WORD_GROUPS: ReadonlyMap<string, readonly string[]> = new Map([
  ["{relative}", wordsIn(RELATIVES)],
  ["{partner}", wordsIn(PARTNERS)],
  ["{friend}", wordsIn(FRIENDS)],
  ["{pet}", wordsIn(PETS)],
  ["{person}", wordsIn(RELATIVES, PARTNERS, FRIENDS, STRANGERS)],
]);
