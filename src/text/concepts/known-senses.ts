/**
 * Forms that clinical text uses in several senses, with the words that tell the senses apart. Model-written.
 * A row never makes a mention: it only chooses among the concepts that a dictionary or a list gives the form.
 */

import { wordForm } from "../word-form.js";

export interface Sense {
  /** The first is shown to users. */
  names: readonly string[];
  /** Normalised words that tend to stand near this sense. */
  cues: ReadonlySet<string>;
  /** What stands directly before or after the form in this sense. */
  before?: RegExp;
  after?: RegExp;
}

/** Names between bars, cues between spaces. */
type Row = [names: string, cues?: string, adjoining?: Pick<Sense, "before" | "after">];

const DOSE = /^ \d[\d.]* ?(?:mg|mcg)\b/i;
const VALVE =
  "valve valvular murmur echo echocardiogram echocardiography gradient leaflet rheumatic regurgitation stenosis";
const GRADED = /\b(?:trace|trivial|mild|moderate|[1-4]\+) $/i;
const IMAGING = /^ (?:imaging|images?|scans?|angiogra\w+|spectroscopy|studies|signal)\b/i;

const ROWS: Readonly<Record<string, readonly Row[]>> = {
  ms: [
    [
      "multiple sclerosis",
      "relapsing remitting relapse flare demyelinating demyelination plaque lesion neuritis optic interferon copaxone glatiramer natalizumab ocrelizumab oligoclonal neurologist neurology spasticity myelin numbness",
    ],
    [
      "mitral stenosis|mitral valve stenosis",
      `${VALVE} mitral atrial diastolic valvuloplasty commissurotomy`,
    ],
    [
      "morphine sulfate|morphine",
      "opioid narcotic analgesia prn",
      { after: /^ (?:Contin|IR\b|\d[\d.]* ?mg\b)/i },
    ],
    [
      "mental status",
      "alert oriented confused confusion lethargic delirium",
      { before: /\baltered $/i, after: /^ changes?\b/i },
    ],
    [
      "mass spectrometry",
      "chromatography spectra spectrum ionization peptide",
      { before: /\b(?:[LG]C|MS|HPLC|TOF)[-/]$/, after: /^\/MS\b/ },
    ],
    ["musculoskeletal", "gait joint motion", { after: /^:/ }],
  ],
  pe: [
    [
      "pulmonary embolism|pulmonary embolus|pulmonary thromboembolism",
      "dvt thrombosis clot embolus anticoagulation anticoagulant heparin warfarin coumadin apixaban rivaroxaban enoxaparin lovenox dimer ctpa cta angiogram saddle segmental subsegmental pleuritic thrombolysis",
    ],
    [
      "physical examination|physical exam",
      "vitals afebrile auscultation palpation heent unremarkable nontender",
      { before: /\b(?:on|per) $/i, after: /^(?::| (?:reveal|show|finding|unremarkable|normal)\w*)/i },
    ],
    ["pleural effusion", "thoracentesis pleural transudate exudate loculated drained"],
    ["preeclampsia|pre-eclampsia", "pregnancy pregnant gestation gestational proteinuria placenta trimester"],
    ["pressure equalization", "ear myringotomy tympanic otitis", { after: /^ tubes?\b/i }],
    [
      "physical education",
      "school gym teacher participate sports",
      { after: /^ (?:class|teacher|lesson)\w*/i },
    ],
  ],
  cold: [
    [
      "common cold|upper respiratory infection|coryza|acute nasopharyngitis",
      "cough runny sneezing congestion rhinorrhea sore throat flu virus viral rhinovirus stuffy catch",
      {
        before:
          /\b(?:(?:ha[sd]|have|having|caught|catch|got|with|over) a (?:bad |slight |mild |recent )?(?=$)|common |head |chest )$/i,
        after: /^(?:s\b| (?:symptoms?|and (?:flu|cough)|or flu)\b)/i,
      },
    ],
    [
      "cold temperature|low temperature|cold sensation|feeling cold|chill",
      "warm heat hot weather winter temperature freezing ice clammy shivering extremities feet hands",
      {
        before:
          /\b(?:feels?|felt|feeling|is|are|was|were|too|very|(?:heat|hot) (?:and|or)|(?:exposure|sensitiv\w+|intoleran\w+) to) $/i,
        after:
          /^[ -](?:water|air|weather|intolerance|exposure|compress|packs?|saline|sweats?|knife|snare|biopsy|cup|forceps|pressor|ischemi\w+|storage|agglutinins?|nodules?|drinks?|hands|feet|to (?:the )?touch|turkey)\b/i,
      },
    ],
    [
      "chronic obstructive lung disease|chronic obstructive pulmonary disease",
      "emphysema spirometry fev1 obstructive",
    ],
  ],
  ra: [
    [
      "rheumatoid arthritis",
      "methotrexate joint synovitis rheumatology rheumatologist arthritis erosive seropositive humira adalimumab etanercept",
    ],
    ["room air", "saturation sat sats spo2 oxygen o2", { before: /(?:\d ?%,?(?: on)?|\bon) $/ }],
    [
      "right atrium|right atrial",
      "atrium ventricle rv tricuspid catheterization wedge",
      { after: /^ (?:pressure|size|enlargement)\b/i },
    ],
    ["retinoic acid", "differentiation retinoid"],
  ],
  mi: [
    ["myocardial infarction|heart attack", "troponin stent coronary cad angina infarct stemi cabg ekg ecg"],
    [
      "mitral insufficiency|mitral regurgitation|mitral valve insufficiency",
      "leaflet regurgitant prolapse holosystolic",
    ],
    [
      "motivational interviewing",
      "counseling counselor ambivalence",
      { after: /^ (?:techniques?|sessions?)\b/i },
    ],
  ],
  mr: [
    [
      "mitral regurgitation|mitral insufficiency|mitral valve insufficiency",
      `${VALVE} mitral tr`,
      { before: GRADED },
    ],
    [
      "magnetic resonance|magnetic resonance imaging",
      "imaging gadolinium weighted contrast ct",
      { after: IMAGING },
    ],
    ["mental retardation|intellectual disability", "developmental autism iq"],
    ["medical record", "", { after: /^ ?(?:#|number\b)/i }],
  ],
  as: [
    ["aortic stenosis|aortic valve stenosis", `${VALVE} aortic tavr avr`],
    ["ankylosing spondylitis", "sacroiliitis sacroiliac b27 spine spondyloarthritis"],
    ["Angelman syndrome", "imprinting prader ube3a"],
  ],
  pt: [
    [
      "physical therapy|physiotherapy",
      "ot rehab rehabilitation exercise gait strengthening therapist",
      { after: /^(?:\/| and )OT\b/ },
    ],
    [
      "prothrombin time",
      "inr ptt aptt coagulation coumadin warfarin",
      { after: /^(?:\/| and |, )(?:INR|a?PTT)\b/ },
    ],
    ["patient", "", { after: /^ (?:states|reports|denies|presents|complains|c\/o|is a)\b/i }],
  ],
  cp: [
    ["chest pain", "sob dyspnea palpitations substernal exertional troponin angina nitroglycerin radiating"],
    ["cerebral palsy", "spastic diplegia quadriplegia developmental wheelchair baclofen"],
    ["cyclophosphamide", "chemotherapy cystitis"],
  ],
  cva: [
    ["cerebrovascular accident|stroke", "hemiparesis aphasia tia infarct residual"],
    ["costovertebral angle", "flank", { after: /^ (?:or \w+ )?(?:tenderness|tender|pain)\b/i }],
  ],
  ca: [
    [
      "cancer|carcinoma|malignant neoplasm",
      "metastatic chemo chemotherapy radiation oncology",
      { before: /\b(?:breast|lung|colon|prostate|ovarian|pancreatic|bladder|skin) $/i },
    ],
    ["calcium", "mg phos phosphorus albumin ionized na", { after: /^:? \d+\.\d/ }],
    ["cancer antigen", "", { after: /^[ -]?(?:125|19-9|15-3|27)/ }],
  ],
  af: [
    ["atrial fibrillation", "anticoagulation rvr paroxysmal cardioversion ablation warfarin amiodarone"],
    ["amniotic fluid", "fetal amniocentesis gestation"],
    ["afebrile", "", { after: /^,? ?VSS\b/ }],
  ],
  hf: [
    ["heart failure|cardiac failure", "ejection ef bnp diuretic furosemide lasix nyha decompensated"],
    [
      "hip flexion",
      "strength knee extension abduction dorsiflexion",
      { after: /^:?(?: is)? [0-5][+-]?\/5\b/ },
    ],
    ["high frequency", "hz lf spectral"],
  ],
  ed: [
    [
      "emergency department|emergency room",
      "triage arrival ambulance",
      { before: /\b(?:(?:in|to|from|at) the|to) $/i, after: /^ (?:visits?|course|physician|staff)\b/i },
    ],
    ["erectile dysfunction|impotence", "sildenafil viagra tadalafil cialis libido erection testosterone"],
    ["eating disorder", "anorexia bulimia binge purging"],
  ],
  dm: [
    ["diabetes mellitus|diabetes", "insulin metformin a1c hba1c glucose htn"],
    ["myotonic dystrophy", "myotonia ctg repeat"],
    ["dermatomyositis", "myositis polymyositis heliotrope"],
    ["dextromethorphan", "", { before: /\b(?:Robitussin|Mucinex|Tussin)[ -]$/i }],
  ],
  pd: [
    ["Parkinson disease", "levodopa carbidopa tremor bradykinesia dopamine dopaminergic dyskinesia"],
    ["peritoneal dialysis", "dialysis dialysate peritonitis esrd", { after: /^ (?:catheter|fluid)\b/i }],
    ["progressive disease", "recist"],
    ["panic disorder", "agoraphobia panic"],
  ],
  hd: [
    ["hemodialysis", "dialysis esrd fistula", { before: /\bon $/i }],
    ["Huntington disease", "chorea cag huntingtin"],
    ["Hodgkin disease|Hodgkin lymphoma", "lymphoma abvd sternberg"],
    ["hospital day", "", { after: /^ ?#\d/ }],
  ],
  ad: [
    ["Alzheimer disease", "dementia amyloid donepezil memory cognitive tau"],
    ["atopic dermatitis", "eczema pruritus dupilumab"],
    ["right ear", "tympanic audiogram"],
    ["autosomal dominant", "inheritance recessive"],
  ],
  asd: [
    ["atrial septal defect", "shunt septal vsd closure echo echocardiogram secundum pfo"],
    ["autism spectrum disorder|autism|autistic disorder", "adhd behavioral developmental speech sensory"],
  ],
  bpd: [
    ["borderline personality disorder", "dbt personality suicidal ptsd"],
    ["bronchopulmonary dysplasia", "preterm premature infant surfactant nicu"],
    ["bipolar disorder", "mania manic lithium"],
    ["biparietal diameter", "fetal femur gestational"],
  ],
  pcp: [
    [
      "primary care physician|primary care provider",
      "appointment referral",
      { before: /\b(?:his|her|my|your|their|(?:up|f\/u) with|see) $/i },
    ],
    ["Pneumocystis pneumonia", "hiv bactrim prophylaxis cd4 pentamidine"],
    ["phencyclidine", "cocaine amphetamine marijuana lsd toxicology"],
  ],
  cad: [
    ["coronary artery disease|coronary disease|ischemic heart disease"],
    ["computer-aided detection", "mammogram mammography software"],
  ],
  chf: [["congestive heart failure|heart failure|cardiac failure"]],
  sob: [["shortness of breath|dyspnea|breathlessness"]],
  tia: [["transient ischemic attack|mini stroke"]],
  uc: [
    ["ulcerative colitis", "colitis crohn mesalamine colonoscopy colectomy"],
    ["urgent care", "", { before: /\b(?:to|at) $/i }],
    ["uterine contractions", "labor cervix fetal"],
  ],
  cf: [
    ["cystic fibrosis", "cftr sweat pseudomonas bronchiectasis"],
    ["counting fingers", "acuity vision"],
  ],
  tb: [["tuberculosis"]],
  oa: [["osteoarthritis"]],
  ct: [["computed tomography"]],
  vt: [["ventricular tachycardia"], ["tidal volume", "ventilator peep fio2"]],
  vf: [["ventricular fibrillation"], ["visual field", "acuity glaucoma"]],
  ha: [["headache"], ["hyaluronic acid", "injection filler"]],
  pvd: [
    ["peripheral vascular disease", "claudication pulses"],
    ["posterior vitreous detachment", "floaters retina"],
  ],
  ar: [
    [
      "aortic regurgitation|aortic insufficiency|aortic valve insufficiency",
      `${VALVE} aortic`,
      { before: GRADED },
    ],
    ["allergic rhinitis", "antihistamine pollen nasal"],
    ["androgen receptor", "androgen prostate"],
    ["autosomal recessive", "inheritance dominant"],
  ],
  pvc: [
    [
      "premature ventricular contraction|ventricular premature complex",
      "holter ekg ecg palpitations ectopy telemetry",
    ],
    ["polyvinyl chloride", "plastic tubing"],
  ],
  rf: [
    ["rheumatoid factor", "ana ccp esr titer"],
    ["radiofrequency", "", { after: /^ (?:ablation|energy|catheter)\b/i }],
    ["renal failure|kidney failure", "creatinine dialysis"],
    ["rheumatic fever", "streptococcal carditis"],
  ],
  le: [
    ["lower extremity", "edema bilateral strength ue swelling"],
    ["lupus erythematosus", "lupus ana discoid"],
    ["leukocyte esterase", "nitrite urinalysis"],
  ],
  loc: [
    ["loss of consciousness", "fall syncope head trauma"],
    ["level of consciousness", "", { before: /\b(?:altered|decreased) $/i }],
  ],
  bs: [
    ["blood sugar|blood glucose", "insulin glucose fasting"],
    ["bowel sounds", "abdomen soft nontender", { before: /\+ ?$/ }],
    ["breath sounds", "lungs wheezes"],
  ],
  gbs: [
    [
      "group B streptococcus",
      "pregnancy labor penicillin culture prenatal",
      { after: /^ (?:positive|negative|status)\b/i },
    ],
    ["Guillain-Barre syndrome", "ivig ascending areflexia plasmapheresis"],
  ],
  mm: [
    ["multiple myeloma", "myeloma bortezomib lytic paraprotein"],
    ["malignant melanoma|melanoma", "breslow nevus"],
    ["mucous membranes", "", { before: /\b(?:moist|dry) $/i, after: /^ (?:moist|dry)\b/i }],
  ],
  asa: [
    ["aspirin|acetylsalicylic acid", "plavix clopidogrel antiplatelet", { after: DOSE }],
    [
      "American Society of Anesthesiologists",
      "anesthesia",
      { after: /^ (?:class\w*|physical|status|grade|score|I+V?\b|[1-5]\b)/i },
    ],
  ],
};

const senses = new Map<string, Sense[]>();

/** The senses of a normalised form. Most forms have none. */
export function knownSenses(form: string): readonly Sense[] {
  if (!Object.hasOwn(ROWS, form)) return [];
  if (!senses.has(form)) senses.set(form, ROWS[form].map(senseOf));
  return senses.get(form) ?? [];
}

function senseOf([names, cues = "", adjoining]: Row): Sense {
  const words = cues.split(" ").filter(Boolean);
  return { names: names.split("|"), cues: new Set(words.map((cue) => wordForm(cue).word)), ...adjoining };
}
