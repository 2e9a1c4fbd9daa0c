export const REPORTING_WORDS = `
  montre montrait montré montrant révèle révélait révélant retrouve retrouvait retrouvant objective objectivait
  confirme confirmait signale signalait rapporte rapportait décrit décrivait présente présentait
  apparition survenue réalisé réalisée diagnostiqué diagnostiquée revois revu revue
  prescrit prescrite administré administrée reçu bénéficié effectué effectuée constaté constatée noté notée`;
