// Keeps a search's address short, and has its dates read in this device's time zone.
document.querySelector("[data-filters]").addEventListener("formdata", ({ formData }) => {
  const dated = formData.get("since") || formData.get("until");
  formData.set("zone", dated ? formData.get("zone") || Intl.DateTimeFormat().resolvedOptions().timeZone : "");
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});
