// The classroom's zone decides when its day ends.

for (const field of document.getElementsByName("time_zone")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
}
