import type { WordRoles } from "../wordRoles.ts";

export const wordRoles: WordRoles = {
  endings: "e s es ed ing",
  words: {
    report: `report- stat- say- said deny denies denied denying endors- complain- complaint- describ- mention- recall-
      admits claim- indicat- believ- think- thought tell- told rat- relat- not-`,
    attend: "present- presentation com- came return- arriv- brought bring- seen here attend- consulted",
    show: `show- shown reveal- demonstrat- confirm- disclos- found find- finding- detect- identify identified identifies
      suggest- yield- grew visualiz- visualis- observ- exhibit- document- isolat- highlight- evidenced objectified`,
    begin: `start- begin begins began begun beginning onset initiat- initiation commenc- develop- appear- appearance
      institut- introduc- introduction restart- resum- became becom- aros- awoke woke notic- occur occurs occurred`,
    stop: `stop stops stopped stopping quit discontinu- discontinuation ceas- cessation resolv- resolution complet-
      completion finish- end- withdraw- withdrawn withheld held hold wean- subsid- disappear- disappearance remov- removal
      interrupt- suspend- heal- cur- died death expired recover- recovery`,
    continue: "continu- continuation remain- persist- persistence maintain- keep- kept stay stays stayed",
    change: `improv- improvement worsen- worse better increas- decreas- reduc- reduction progress- progression
      deteriorat- deterioration chang- switch- taper- titrat- adjust- rais- lower- regress- regression recur recurred recurrence`,
    order: `order- prescrib- prescription- recommend- recommendation- advis- schedul- plan plans planned planning refer refers
      referred referral arrang- request- book- propos- encourag- instruct- send- sent refill- need- want- decid- decision offer-`,
    discuss:
      "discuss- discussion explain- counsel- counselled educat- review- understand- understood agre- answer- inform- consent-",
    undergo:
      "undergo undergoes undergoing underwent undergone perform- done carried conduct- obtain- made plac- insert- operat- repeat-",
    give: "giv- gave given receiv- administer- treat- inject- infus- transfus- manag- provid-",
    take: "tak- took taken us- try tries tried trying apply applied wear-",
    last: "lasts lasted lasting duration",
    examination: `exam exams examination- auscultation palpation inspection percussion assessment evaluation- exploration
      observation physical`,
    test: `test- x-ray x-rays xray radiograph- radiography ct mri scan- ultrasound ultrasonography sonography tomography imaging
      echocardiogram echocardiography echo ecg ekg electrocardiogram eeg emg biopsy biopsies culture- urinalysis lab labs
      laboratory workup work-up investigation- study studies analysis panel histology histopathology pathology cytology
      endoscopy colonoscopy gastroscopy bronchoscopy cystoscopy angiography angiogram mammogram mammography pet doppler
      serology immunohistochemistry microscopy smear bloodwork cbc screening laparoscopy laparotomy`,
    visit: `visit- appointment- follow-up followup consultation consult admission admitted hospitalization hospitalisation
      hospitalized hospitalised discharg- transfer transferred readmitted checkup check-up course`,
    history: "history h/o hx pmh background antecedent-",
    chronic: `diabetes diabetic hypertension htn asthma copd depression anxiety arthritis osteoarthritis hypothyroidism
      hyperlipidemia dyslipidemia hypercholesterolemia cholesterol reflux gerd migraines obesity dementia epilepsy psoriasis
      eczema allergy allergies allergic failure disease disorder insufficiency fibrillation osteoporosis apnea cirrhosis
      neuropathy glaucoma schizophrenia smok- smoker alcohol tobacco drink- lupus hiv cad chf ckd medication- medicines`,
    accident: `fall falls fell injury injuries injured accident trauma twist- slip slipped tripped struck hit land- collision
      stroke infarction cva tia attack syncope seizure overdose bite bitten born birth delivery`,
    result: `normal abnormal negative positive unremarkable elevated stable intact clear regular unchanged benign supple soft
      nontender non-tender afebrile`,
    since: "since",
    until: "until till through",
    after: "after following post s/p upon",
    before: "before prior preceding",
    during: "during throughout while over within",
    for: "for x",
    from: "from between",
    with: "with without",
    if: "if unless should whether case prn",
    when: "when whenever once where",
    because: "because due secondary",
    later: "then later subsequently afterwards afterward thereafter finally eventually followed",
    but: "but however although though whereas",
    earlier:
      "previous previously past last former formerly ago recent recently earlier initial initially remote old already",
    coming: "will 'll shall going next upcoming future pending soon awaiting",
    ongoing:
      "chronic chronically ongoing still persistent longstanding long-standing known current currently usual usually always",
  },
};
