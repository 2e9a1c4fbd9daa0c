import type { ClinicalTerms } from "../clinicalTerms.ts";

const FIRST_GROUP = "e es ee ees ent ons ez ait aient ant era erai erons eront erait".split(" ");
const OTHER_GROUPS = "i ie is ies it u ue us ues ait issait ra rai rons ront irai irons iront".split(" ");

export const terms: ClinicalTerms = {
  inflect: (word) => [`${word}s`],
  conjugate: (verb) => {
    const stem = verb.slice(0, -2);
    if (verb.endsWith("er")) return FIRST_GROUP.map((ending) => stem + ending);
    return /(?:ir|re)$/.test(verb)
      ? OTHER_GROUPS.map((ending) => stem + ending)
      : [`${verb}e`, `${verb}s`, `${verb}es`];
  },
  verbs: {
    act: `accoucher adapter admis adresser aggraver amaigrir ameliorer amputer apparaitre apparu appareiller appeler arracher arreter
      augmenter baisser boire ceder changer chuter cicatriser commencer consulter continuer controler debuter deceder decouvert
      degrader demarrer depister diagnostiquer dialyser diminuer disparaitre disparu dormir doser drainer eduquer envoyer
      evoluer examiner explorer exposer extuber fermer fumer greffer grossir guerir hospitaliser immobiliser implanter informer
      injecter instaurer interrompre introduire introduit intuber lever maigrir maintenir majorer manger marcher mort nee normaliser
      operer perdre perfuser persister ponctionner poser poursuivi poursuivre prelever prescrire prescrit progresser reconsulter
      recidiver reevaluer refermer regresser relayer remplacer renouveler reoperer reprendre repris resequer retirer revenir
      revoir revois reverrai reverrons reveiller saigner sevrer sortir soulager stabiliser stenter stopper suivi surveiller
      suspendre suturer tolerer tomber tousser traiter transferer transfuser vacciner vomir vu`,
    report: `confirmer conclure constater deceler decrire decrit decrivait dit evoquer expliquer indiquer montrer noter objectiver observer
      plaindre plaint plaignait preciser raconter rapporter retrouver reveler signaler trouver visualiser`,
    light: `accompagner administrer agir aller associer avoir beneficier comporter compliquer comprendre concerner conduire conduit
      conseiller constituer decider demander devoir doit donner durer effectuer entrainer envisager etre eu faire fait fera fixer
      imposer justifier laisser marquer mettre mis motiver necessiter organiser paraitre permettre permis peut pouvoir pratiquer
      prendre prevu prier pris programmer proposer realiser recevoir recu recommander remercier rester sembler situer souhaiter`,
  },
  words: {
    finding: `abces accident acfa acidose acne acouphene addiction adenopathie aeg agitation ait alcool alcoolisme
      allergie alopecie alteration amaigrissement amnesie anemie anevrisme anevrysme angine angoisse angor anomalie
      anorexie anxiete aomi apnee apyrexie arret arythmie ascite asthenie asthme ataxie atelectasie atteinte avc
      avortement ballonnement begaiement bpco brulure cachexie calcification calcul cancer cataracte cecite cellulite
      cephalee choc chute cicatrice civd claudication colique colite collection coma complication compression
      condensation confusion constipation contraction contracture contusion convulsion courbature covid crampe crepitant
      crise cystite deces decompensation defaillance defense deficit deformation degradation dehiscence delire
      demangeaison demence denutrition depression derouillage desaturation deshydratation desorientation detresse
      diabete diarrhee difficulte dilatation dissection diverticule dnid douleur dt1 dt2 dysfonction dyspepsie dyspnee
      ecchymose echec eclampsie ecoulement eczema embolie emphyseme encephalite encombrement engorgement engourdissement
      entorse envahissement ep epaississement epanchement epilepsie episode epistaxis erosion eruption erysipele
      erytheme escarre essoufflement ethylisme eventration exacerbation expectoration fa faiblesse fatigue febricule
      fecalome fibrillation fievre fissure fistule flutter fourmillement foyer fracture frisson fuite gangrene gea gene
      gingivite globe goitre gonflement goutte grippe grossesse hallucination hallux hematemese hemoptysie hemorroide
      hepatite hernie herpes hoquet hsa hsd hta htap hypertension hyperthermie hypotension hypothermie hypoxie ic ictere
      idm ileus impotence incontinence induration infarctus infection infiltrat infiltration inflammation insomnie
      instabilite insuffisance intolerance intoxication ira irc ischemie keratite kyste lesion lipothymie lithiase
      lumbago lupus luxation macule maladie malaise malformation marbrure masse matite melena menopause metastase mici
      migraine mtev mucite mutation myelite myosite nausee neoplasie neoplasme nevrite nodosite nodule oap obesite
      obstruction occlusion oedeme oma opacite osteite otite paleur palpitation paludisme papule paralysie pci
      perforation perte petechie phlebite phlegmon placard plaie plainte pleurite pna pneumonie pneumoperitoine
      pneumothorax polype poussee preeclampsie prolapsus prurit psoriasis purpura raideur rale rash reaction rechute
      recidive reflux rejet remission retard retention rgo rhinite rhume ronchi ronflement rougeole rougeur rupture
      saignement saos sca schizophrenie sciatalgie sciatique sdra sensibilite sepsis septicemie sequelle sibilant
      sida sifflement sigmoidite signe somnolence souffle souffrance spasme spondylodiscite stase sueur suicide
      surcharge surdite surinfection surpoids symptomatologie symptome syncope syndrome synovite syphilis tabac
      tabagisme tamponnade tassement tc thrombus tirage tophus torsion toux toxicite traumatisme tremblement trouble
      tumefaction tumeur tvp ulceration ulcere urticaire uveite varice varicelle vascularite vegetation vertige vih
      volvulus vomissement zona`,
    procedure: `ablation accouchement admission aerosol ag agrafe alimentation amniocentese amputation analyse anapath
      anastomose anesthesie angioscanner anticoagulation appareillage attelle auscultation autopsie avis avp bandelette
      bilan biologie biopsie bolus bu cardioversion catheter catheterisme cesarienne chimio chirurgie consultation
      controle coro cs culture curage cure curetage decubitus depistage derivation dialyse dissection dmo doppler dosage
      drain drainage ecbu ecg echo eeg efr embolisation emg epreuve eto ett evaluation examen excision exerese
      exploration extraction extubation fermeture fibro fogd frottis gazometrie gds geste greffe hemoc hemoculture
      hemodialyse histologie holter hospitalisation hydratation imagerie immobilisation immunohistochimie implantation
      incision infiltration injection inspection interrogatoire intervention intubation iono irm irradiation jeune kine
      lavage lever ligature mobilisation nfs nutrition operation orthophonie osteosynthese oxygene pacemaker palpation
      panoramique pansement pcr perf perfusion peridurale pl platre ponction pontage pose prelevement premedication
      prophylaxie prothese ptg pth rachianesthesie radio rcp readaptation reanimation reconstruction redon reeducation
      regime rehabilitation rehydratation relais remplissage reperage reprise resection revascularisation scanner scope
      seance sedation sejour serologie sevrage sng soin sondage sonde sortie stent suivi supplementation surveillance
      suture tdm tep test traitement transfert transfusion transplantation tsa vaccin vaccination ventilation visite
      vni`,
    drug: `aciclovir aclasta adrenaline advil aerius ains aldactone allopurinol amiodarone amlor antalgique
      anti-inflammatoire antiagregant antibiotique anticoagulant antidepresseur antiemetique antiepileptique
      antifongique antihistaminique antituberculeux anxiolytique aranesp aspirine atarax atb atropine augmentin avk
      azathioprine bactrim betabloquant bisoce bricanyl bronchodilatateur cacit calciparine carbamazepine cardensiel
      cefazoline cefotaxime ceftriaxone ciclosporine clamoxyl clopidogrel codeine colchicine contramal cordarone
      cortancyl corticoide coumadine coversyl crestor cyclophosphamide dafalgan depakine diffu-k digoxine diuretique
      dobutamine doliprane efferalgan eliquis fer flagyl folfox forlax furosemide gabapentine gaviscon glucophage hbpm
      heparine humira iec immunosuppresseur imodium inexium innohep insuline ipp isoniazide kardegic keppra lantus
      lasilix laxatif levetiracetam levothyrox levothyroxine lexomil lithium lovenox loxen lyrica medicament metformine
      methotrexate mopral morphine morphinique movicol mtx neuroleptique noradrenaline orbenine oxycontin oxynorm
      paracetamol pentasa plavix pradaxa pregabaline previscan primperan pyostacine rifampicine rocephine salbutamol
      seresta seretide sertraline skenan smecta solumedrol solupred spasfon spiriva spironolactone statine symbicort
      tacrolimus tahor tamoxifene tardyferon tazocilline temesta tramadol triatec uvedose valium ventoline vitamine
      voltarene warfarine xanax xarelto zophren`,
    measure: `ace alat albumine asa asat bilirubine bnp calcemie clairance constante creatinine creatininemie crp
      d-dimere dfg diurese eva fc ferritine fevg frequence gb ggt glasgow glycemie hb hba1c hematocrite hemoglobine imc
      inr ionogramme kaliemie ldh leucocyte lipase mms natremie nihss pa paco2 pad pao2 plaquette pnn poids pouls
      pression psa sao2 saturation score spo2 ta taux temperature tension tp transaminase troponine tsh uree vems vs`,
    state: `apyretique asthenique asthmatique asymptomatique confus confuse conscient consciente diabetique douloureuse douloureux
      dyspneique enceinte eupneique fatiguee febrile hypertendu hypertendue icterique indolore instable negatif negative normal
      normale normaux obese pale palpable positif positive sensible somnolent souple stable tabagique tachycarde`,
    anatomy: `abdomen aine aisselle aorte appendice artere articulation bassin bouche bras bronche cavite cellule cerveau cheville
      coeur col colon corps cote cou coude crane cuisse dent doigt dos duodenum epaule estomac face femur flanc foie fosse ganglion
      genou glande gorge hanche humerus hypochondre intestin jambe langue larynx levre ligament lobe loge main mediastin membre
      moelle mollet muqueuse muscle nerf nez oeil oesophage oreille organe orteil os ovaire pancreas paroi paupiere peau pelvis
      peritoine pied poignet poumon prostate rachis rate rectum region rein sein sinus tendon testicule tete thorax thyroide tibia
      tissu trachee tronc uretere uterus valve veine ventricule vertebre vesicule vessie visage voie yeux`,
    person: `bebe chirurgien collegue confrere consoeur cousin cousine dame docteur dr enfant epouse epoux equipe famille femme
      fille fils frere garcon homme infirmiere interne madame malade mari medecin mere mme monsieur nourrisson oncle parent patient
      patiente pere soeur sujet tante`,
    place:
      "cabinet centre chu clinique domicile ecole ehpad etablissement hopital pharmacie service ssr unite urgences",
    unit: "an annee bpm cm comprime cp demain dl fois g h heure hier j jour kg l matin mg minute ml mm mmhg mmol mois ng nuit semaine soir ui",
    qualifier: `aigu aigue anterieur anterieure bilateral bilaterale chronique diffus diffuse discret discrete droit droite gauche
      important importante inferieur inferieure intense leger legere modere moderee multiple persistant persistante petit petite
      posterieur posterieure progressif progressive recent recente severe superieur superieure volumineuse volumineux`,
    organism:
      "aspergillus aureus bacille bacterie candida cmv coli ebv germe klebsiella parasite pseudomonas staphylocoque streptocoque virus",
    happening: `aggravation allaitement amelioration apparition appel arrivee augmentation baisse cicatrisation
      croissance decouverte decroissance diagnostic diminution disparition elevation entree evolution exposition
      extension guerison installation introduction majoration marche miction naissance normalisation persistance
      poursuite prise progression regression reponse repos resultat retour retrait reveil selle suite survenue transit
      voyage`,
    abstraction: `autonome chose diplome programme absence age aspect base but cadre cas cause compte cote cours date decours degre dose ensemble fait
      faveur fin fonction forme grade lieu limite mesure mode moment niveau nombre notion ordre origine part partie
      place plan point presence propos question raison rapport reste risque siege site stade taille terme titre total
      type valeur vue`,
  },
  endings: {
    finding: `ose iase ome emie algie pathie plegie paresie penie urie rrhee rragie pnee megalie trophie plasie phagie phasie cardie
      esthesie cele ectasie thorax tonie opie oidie dynie lyse kinesie arthrie thrite chite atite ocardite icardite ngite ulite
      onite icite ystite phrite olite strite hagite nusite rmite inite eite erite`,
    procedure:
      "ectomie otomie ostomie plastie scopie graphie gramme therapie centese pexie rraphie dese metrie tripsie",
    drug: `pril sartan olol statine dipine prazole azole mycine micine cilline oxacine cycline peneme mab tinib parine xaban gliptine
      flozine glutide azepam azolam oxetine pram triptan tidine thiazide platine taxel rubicine vir caine asone isone olone onide
      terol profene fenac coxib dronate setron`,
    person: "ologue iatre ologiste",
  },
};
