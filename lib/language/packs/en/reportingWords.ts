export const REPORTING_WORDS = `
  show shows showed shown showing reveal reveals revealed revealing demonstrate demonstrates demonstrated
  confirm confirms confirmed indicate indicates indicated suggest suggests suggested found noted observed
  reports reported deny denies denied states stated describes described endorses endorsed complains complained
  develop develops developed underwent undergo performed obtain obtained diagnosed treated
  start started schedule scheduled repeat check see seen presents presented returns order ordered
  recommend recommended discussed prescribed given received`;
