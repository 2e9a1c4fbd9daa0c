ALTER TABLE "chronoscope_private"."documents" ADD COLUMN "extractor_version" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "reporting" boolean DEFAULT false NOT NULL;
--> statement-breakpoint
-- The words that were kept out of patient_timeline when these events were stored.
UPDATE chronoscope_private.events SET reporting = true WHERE lower(phrase) = ANY (string_to_array(rtrim(
  'show shows showed shown showing reveal reveals revealed revealing demonstrate demonstrates demonstrated '
  'confirm confirms confirmed indicate indicates indicated suggest suggests suggested found noted observed '
  'reports reported deny denies denied states stated describes described endorses endorsed complains complained '
  'develop develops developed underwent undergo performed obtain obtained diagnosed treated start started '
  'schedule scheduled repeat check see seen presents presented returns order ordered recommend recommended '
  'discussed prescribed given received montre montrait montré montrant révèle révélait révélant retrouve '
  'retrouvait retrouvant objective objectivait confirme confirmait signale signalait rapporte rapportait décrit '
  'décrivait présente présentait apparition survenue réalisé réalisée diagnostiqué diagnostiquée revois revu '
  'revue prescrit prescrite administré administrée reçu bénéficié effectué effectuée constaté constatée noté '
  'notée '), ' '));
