/** @type {About} */
export const about = await (await fetch("about.json")).json();

// Static editors in different folders of one site keep their stories apart.
about.home ||= new URL(".", location.href).pathname;
