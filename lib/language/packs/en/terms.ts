import type { ClinicalTerms } from "../clinicalTerms.ts";

export const terms: ClinicalTerms = {
  inflect: (word) => [/(?:s|sh|ch|x)$/.test(word) ? `${word}es` : `${word.replace(/(?<=[^aeiou])y$/, "ie")}s`],
  conjugate: (verb) => {
    const stem = verb.replace(/e$/, "");
    const doubled = verb + verb.at(-1);
    const endsInY = verb.replace(/y$/, "i");
    return [`${verb}s`, `${endsInY}es`, `${stem}ed`, `${endsInY}ed`, `${doubled}ed`, `${stem}ing`, `${doubled}ing`];
  },
  verbs: {
    act: `admit adjust advise aggravate alleviate ambulate apply arrive aspirate attend avoid awaken began begin biopsy bleed born
      break broke call change check collapse come came complete consult continue control counsel cut deliver deteriorate
      decrease develop diagnose die discharge discontinue disappear discuss drain drank drink drop eat evaluate examine excise
      exercise extubate faint fall fell follow fracture gain heal hit hold held hospitalize hurt immobilize implant improve
      increase initiate inject injure insert instruct intubate lift lose lost manage monitor operate order persist prescribe
      present progress quit radiate recommend recover recur reduce refer refill regress relapse relieve remove repair repeat
      replace resect resolve restart resume return review run screen see seen sleep slept slip smoke start stop subside suture
      swell switch taper test tolerate transfer transfuse travel treat twist vaccinate vomit walk wean woke work worsen`,
    report: `add admit complain confirm demonstrate deny describe detect disclose endorse explain find found identify indicate
      mention note notice observe rate recall report reveal said say show shown state suggest tell told`,
    light: `allow appear associate base be become became carry cause compare compose consider consist contain do did done due
      experience follow gave get give given go got had has have include involve keep know known lead like locate look made make
      mean measure need obtain perform provide receive regard relate remain require schedule seem take taken took try undergo
      undergone underwent use want went`,
  },
  words: {
    finding: `abnormality abortion abrasion abscess abuse accident ache acne addiction adenopathy adhd adhesion af afib
      agitation aids aki alcohol allergy alopecia als amnesia ams anaphylaxis aneurysm angina angioedema anomaly
      anorexia anxiety apnea apnoea ards arrest arrhythmia ascites aspiration asthma asymmetry ataxia atelectasis
      atrophy attack aura autism backache bite bleed bleeding blindness blister bloating block blockage bph
      breathlessness bruise bruising bruit bulge bulla bunion burn burning cachexia cad calcification calculi calculus
      callus cancer cataract cellulitis chf chill chlamydia ckd claudication clot clubbing cold colic collapse
      collection coma complaint complication compression concussion confusion congestion consolidation constipation
      contraction contracture contusion convulsion copd cough covid cp crackle cramp cramping crepitation crepitus
      crisis cva cyanosis cyst damage death decompensation defect deficiency deficit deformity degeneration dehiscence
      dehydration delirium delusion dementia dependence depression deterioration deviation diabetes diarrhea diarrhoea
      difficulty dilatation dilation disability discoloration discomfort disease dislocation disorder disorientation
      dissection distension distention distress disturbance dizziness dka dm doe drainage droop drowsiness dvt
      dysfunction dysphonia ecchymosis eclampsia eczema edema effusion emboli embolism embolus emesis emphysema empyema
      enlargement epilepsy episode epistaxis erosion eruption erythema esrd exacerbation exudate failure fainting fall
      fatigue fever fibrillation fibroid fissure fistula flare flu fluctuance fluid flushing flutter fracture gad gait
      gallop gallstone gangrene gerd gib goiter goitre gout guarding haemoptysis haemorrhage hallucination headache
      heartburn hematemesis hematochezia hemoptysis hemorrhage hemorrhoid hernia herniation herpes hfpef hfref hiccup
      hirsutism hiv hives hld hoarseness htn hyperreflexia hypertension hypertrophy hypotension hypoxia ibd ibs ich
      icterus ideation ileus illness imbalance impairment impingement incontinence indigestion induration infarct
      infarction infection infertility infiltrate infiltration inflammation influenza injury insomnia instability
      insufficiency intolerance intoxication invasion irregularity irritability irritation ischaemia ischemia itch
      itching jaundice jvd laceration laxity lbp leak leakage lesion lethargy lightheadedness limp loc loss lump lupus
      malaise malaria malformation malignancy malnutrition mass mdd measles melena metastases metastasis mi migraine
      miscarriage mole murmur mutation n/v nausea necrosis neoplasm nocturia nodule nstemi numbness nystagmus oa
      obesity obstruction occlusion oedema opacity orthopnea osa osteopenia overdose overload pad pain pallor
      palpitation palsy panic papule paralysis pe perforation petechiae photophobia plaque pna pneumonia pneumothorax
      poisoning polydipsia polyp preeclampsia pregnancy problem prolapse pruritus psoriasis ptsd purpura pustule pvd
      pyrexia radiculopathy rale rash reaction rebound recurrence redness reflux regurgitation rejection relapse
      remission retention rhinorrhea rhonchi rigidity rigor rub rupture sah sbo scar scarring schizophrenia sciatica
      seizure sepsis shingles shock shortness sle smoking sneezing snoring sob soreness spasm spotting sprain spur
      sputum stemi stenosis stiffness stone strain stress stricture stridor stroke suicide svt sweat sweating swelling
      symptom syncope syndrome syphilis t1dm t2dm tamponade tb tear tenderness thickening thrombus tia tightness
      tingling tinnitus tiredness tobacco torsion toxicity trauma tremor tumor tumour ulcer ulceration urgency uri
      urticaria uti varices vertigo vesicle vf volvulus vomiting vt warmth wart weakness wheeze wheezing wound`,
    procedure: `ablation admission amputation anaesthesia analysis anastomosis anesthesia angio anticoagulation
      appointment assay assessment auscultation autopsy biopsy bloodwork bmp booster brace bypass c-section cabg
      caesarean cardioversion cast cath catheter catheterization cbc cesarean checkup chemo chemoradiation closure cmp
      consult consultation counseling cpap cpr crutch ct ct-scan cta culture curettage cxr debridement decompression
      delivery dexa dialysis diet discharge doppler drain dressing ecg echo eeg egd ekg embolization emg epidural ercp
      eval evaluation exam examination excision exploration extraction extubation fixation fluids follow-up followup
      fusion graft grafting haemodialysis hemodialysis holter hospitalisation hospitalization imaging immobilization
      immunization immunohistochemistry immunostaining implant implantation incision induction infusion injection
      insertion inspection intervention intubation investigation irradiation irrigation lab lavage lft ligation mammo
      management microscopy monitoring mra mri operation orif orthotic oxygen pacemaker palpation panel pap pci pcr pet
      pft placement procedure prophylaxis puncture radiation radiograph rct reconstruction referral rehab rehabilitation
      removal repair replacement resection resuscitation revascularization revision scan screening sedation serology
      shot sling smear spirometry splint splinting staining stent stenting study supplementation surgery surveillance
      suture swab tee test testing therapy transfer transfusion transplant transplantation treatment tte ua ultrasound
      urinalysis vaccination vaccine ventilation visit work-up workup x-ray xray`,
    drug: `abilify abx acetaminophen adderall advil albuterol aleve allopurinol ambien amiodarone analgesia analgesic
      antacid antibiotic anticoagulant antidepressant antiemetic antihistamine aricept asa aspirin atenolol ativan
      atropine augmentin azathioprine baclofen bactrim benadryl benzodiazepine beta-blocker biologic bumex bupropion
      buspirone carbamazepine carvedilol cefazolin cefepime cefotaxime ceftazidime ceftriaxone cefuroxime celebrex
      cephalexin cetirizine cipro claritin clonidine clopidogrel codeine colace colchicine contraceptive corticosteroid
      coumadin crestor cyclophosphamide cyclosporine cymbalta depakote digoxin dilantin dilaudid diltiazem diuretic
      dobutamine donepezil dopamine doxorubicin drug effexor elavil eliquis enoxaparin entresto epinephrine epipen
      ezetimibe farxiga fentanyl flagyl flexeril flomax flonase folfox fosamax furosemide gabapentin glipizide glyburide
      haloperidol hctz heparin humira hydralazine hydrocodone hydroxychloroquine ibuprofen imitrex imodium inhaler
      insulin iron isoniazid januvia jardiance keflex keppra ketorolac klonopin lactulose lamotrigine lantus lasix
      laxative levaquin levetiracetam levodopa levothyroxine lexapro lipitor lithium lopressor loratadine lovenox lyrica
      medication medicine meds melatonin meloxicam metformin methadone methotrexate miralax mobic montelukast morphine
      motrin mucinex multivitamin naloxone naproxen narcotic nebulizer neurontin nexium nitrofurantoin nitroglycerin
      norco norepinephrine norvasc nsaid ondansetron opioid oxycodone ozempic paclitaxel paracetamol pepcid percocet
      phenytoin plavix ppi pradaxa pregabalin prilosec propofol protonix prozac quetiapine relaxant rifampicin
      risperidone ritalin rocephin salbutamol seroquel sertraline singulair spiriva spironolactone statin steroid
      sudafed supplement symbicort synthroid tacrolimus tamiflu tamoxifen tamsulosin topamax toprol torsemide tramadol
      trazodone trulicity tums tylenol valium valproate vanc vasopressor venlafaxine ventolin verapamil vicodin vitamin
      warfarin wellbutrin xanax xarelto zantac zofran zoloft zosyn zyrtec`,
    measure: `a1c albumin alp alt amylase ast bicarbonate bilirubin bmi bnp bp bun calcium cea chloride cholesterol count
      creatinine crp d-dimer ef egfr electrolyte esr ferritin fraction gcs gfr ggt glucose haemoglobin hb hba1c hcg hct hdl height
      hematocrit hemoglobin hgb hr inr lactate ldh ldl level lipase magnesium mcv phosphatase platelet potassium pressure psa pulse
      rate rr sat saturation score sodium spo2 temp temperature triglyceride troponin tsh urea wbc weight`,
    state: `afebrile alert alive anemic asthmatic asymptomatic awake confused conscious cyanotic dehydrated depressed diabetic
      distended dizzy drowsy edematous elevated enlarged erythematous febrile hypertensive hypotensive hypoxic intact jaundiced
      lethargic nauseated nauseous negative nontender normal obese oriented painful pale palpable positive pregnant septic sore
      stable swollen symptomatic tachycardic tachypneic tender tired unconscious unremarkable unresponsive unstable weak`,
    anatomy: `abdomen ankle aorta appendix arm artery atrium axilla back bladder body bone bowel brain breast bronchus buttock
      calf cartilage cavity cell cervix cheek chest colon cord cornea diaphragm disc duct duodenum ear elbow esophagus extremity
      eye eyelid face feet femur finger flank foot forearm forehead gallbladder gland groin hand head heart heel hip humerus ileum
      intestine jaw joint kidney knee larynx leg ligament limb lip liver lobe lung lymph mediastinum membrane meniscus mouth mucosa
      muscle neck nerve node nose organ ovary pancreas pelvis peritoneum pharynx prostate quadrant rectum region retina rib scalp
      septum shoulder side sinus skin skull spine spleen sternum stomach teeth tendon testis thigh thorax throat thumb thyroid tibia
      tissue toe tongue tonsil tooth trachea tract trunk ureter urethra uterus vagina valve vein ventricle vertebra vessel wall wrist`,
    person: `adult aunt baby boy brother child children colleague cousin dad daughter doctor dr family father female friend
      gentleman girl grandfather grandmother husband infant lady male man mom mother nurse parent partner patient pcp person
      physician provider pt sibling sister son specialist surgeon team therapist uncle wife woman`,
    place:
      "center centre clinic department ed er facility home hospital icu institution office pharmacy room school service unit ward",
    unit: `bpm cc cm day degree dl g gram hour iu kg l lb mcg meq mg minute ml mm mmhg mmol month morning ng night percent pound
      tablet time today tomorrow week year yesterday`,
    qualifier: `acute anterior bilateral chronic diffuse distal inferior intermittent large lateral left lower marked medial mild
      moderate multiple new occasional persistent posterior progressive proximal recent recurrent right severe significant
      slight small superior upper`,
    organism: `aspergillus aureus bacteria bacilli candida cmv coli ebv fungus klebsiella mrsa mycobacterium parasite
      pseudomonas pylori salmonella staphylococcus streptococcus virus`,
    happening: `activity ambulation arrival attempt birth care change course decline decrease diagnosis discussion
      effect event exercise exertion exposure finding healing history improvement increase intake involvement issue
      movement onset outcome prescription presentation progression recovery reduction refill relief resolution response
      result return review sign sleep stay travel use withdrawal worsening`,
    abstraction: `diploma program absence addition age amount area aspect basis case cause context date degree detail dose end evidence
      fact form grade kind line manner method name note number order part period place point position presence purpose
      range reason regard series setting site size source stage status system term type value view way`,
  },
  endings: {
    finding: `itis osis oses iasis oma emia algia pathy plegia paresis penia uria rrhea rrhoea rrhage rrhagia pnea pnoea megaly
      trophy plasia phagia phasia cardia esthesia cele ectasis ectasia thorax tonia opia oidism dynia lysis kinesia arthria`,
    procedure: "ectomy otomy ostomy plasty scopy graphy gram therapy centesis pexy rrhaphy desis metry tripsy",
    drug: `pril sartan olol statin dipine prazole azole mycin micin cillin floxacin cycline penem mab tinib parin xaban gliptin
      flozin glutide azepam azolam oxetine pram triptan tidine thiazide platin taxel rubicin vir caine asone isone olone onide
      terol profen fenac coxib dronate setron triptyline`,
    person: "ologist iatrist ician",
  },
};
