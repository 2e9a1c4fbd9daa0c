import type { WordRoles } from "../wordRoles.ts";

export const wordRoles: WordRoles = {
  endings: "s e es ent é ée és ées er ait aient ant ons ez era eront erons erai a",
  words: {
    report:
      "rapport- signal- décrit décrivait dit plaint plaignait plainte racont- déclar- accus- mentionn- nie apprend précis-",
    attend: "consult- présent- adress- vient venu venue vu vue vois revu revue revois revient reçois amen- arriv-",
    show: `montr- révél- révèle révèlent retrouv- trouv- objectiv- confirm- évidence not- conclu conclut concluait
      découvert découverte isol- visualis- détect- constat- identifi- évoqu- observ- ramen- ramène`,
    begin: `début- commenc- démarr- instaur- instauration introduit introduite introduis introduire introduction initi-
      apparu apparue apparus apparues apparition install- installation survenu survenue survient repris reprise reprendre
      développ- entam- remont- institu-`,
    stop: `arrêt- stopp- sevr- sevrage interrompu interrompue interrompre interruption suspendu suspendue suspendre cess- céd-
      disparu disparue disparition termin- fin retir- retrait ablation guéri guérie guérison résolu résolue résolution décéd-
      décès mort morte achev-`,
    continue:
      "poursuivi poursuivie poursuivre poursuit poursuivra poursuite continu- maintenu maintenue maintenir maintien persist- persistance rest- gard-",
    change: `amélior- amélioration aggrav- aggravation major- majoration augment- augmentation diminu- diminution régress-
      régression progress- progression évolu- évolution chang- changement modifi- décroissance récidiv- baiss- relais adapt-`,
    order: `prescrit prescrite prescris prescrire prescription demand- propos- recommand- conseill- programm- prévu prévue
      prévus prévoir prévois organis- planifi- envisag- indiqu- indication décid- décision fix- réserv- faudra faut`,
    discuss: "discut- discussion expliqu- inform- information parl- prévenu prévenue accept- compris communiqu-",
    undergo: "bénéfici- subi réalis- réalisation pratiqu- effectu- fait faite faits faites opér- pos- refait",
    give: "reçu reçoit administr- trait- donn- inject- perfus- transfus- mis mise",
    take: "prend prennent prenait pris prendre utilis- port- appliqu- essay-",
    last: "dur-",
    examination: "examen examens auscultation palpation inspection exploration toucher interrogatoire évaluation",
    test: `bilan- test- radio radios radiographie- scanner tdm irm tomodensitométrie imagerie échographie- écho ett ecg
      électrocardiogramme eeg emg biopsie- culture- hémoculture- ecbu biologie bio nfs hémogramme ionogramme étude analyse-
      histologie anapath cytologie cytoponction ponction endoscopie coloscopie fibroscopie gastroscopie cystoscopie angiographie
      angioscanner coronarographie artériographie mammographie tep scintigraphie doppler sérologie- immunohistochimie frottis
      prélèvement- dosage holter efr gaz gazométrie laparotomie dépistage`,
    visit: `consultation- cs visite- rendez-vous rdv contrôle suivi admission admis admise hospitalis- hospitalisation séjour
      entrée sortie sorti transfert transfér- suites recul`,
    history: "antécédent- atcd notion histoire terrain",
    chronic: `diabète diabétique hta hypertension hypertendu hypertendue asthme asthmatique bpco dépression anxiété arthrose
      polyarthrite hypothyroïdie dyslipidémie hypercholestérolémie reflux rgo migraines obésité démence épilepsie psoriasis eczéma
      allergie- allergique insuffisance maladie cardiopathie fa acfa ostéoporose saos cirrhose neuropathie glaucome schizophrénie
      tabac tabagisme tabagique fum- alcool éthylisme lupus vih aomi`,
    accident: `chut- tomb- traumatisme accident avp bless- blessure avc ait infarctus idm malaise syncope crise intoxication morsure
      né née naissance accouchement accouch-`,
    result: `normal normale normaux normales anormal négatif négative négatifs négatives positif positive élevé élevée stable souple
      régulier réguliers libre libres inchangé inchangée bénin bénigne apyrétique indolore particularité`,
    since: "depuis dès",
    until: "jusqu' jusque",
    after: "après suite décours",
    before: "avant",
    during: "pendant durant lors",
    for: "pour",
    from: "partir compter entre",
    with: "avec sans sous",
    if: "si s'il cas sauf selon",
    when: "quand lorsque lorsqu' où",
    because: "car raison cause devant secondaire",
    later: "puis ensuite secondairement ultérieurement finalement tard",
    but: "mais cependant toutefois pourtant",
    earlier:
      "dernier dernière derniers précédent précédente ancien ancienne antérieur antérieure récent récente récemment initial initiale initialement auparavant déjà",
    coming: "prochain prochaine va vais allons vont futur future bientôt attente",
    ongoing:
      "chronique toujours encore persistant persistante connu connue habituel habituelle actuel actuelle actuellement permanent permanente",
  },
};
