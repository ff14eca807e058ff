// Chooses the browser's own time zone for a new course.

// A browser may know a zone by an older name, such as Asia/Calcutta for Asia/Kolkata.
function browserName(timeZone) {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return null;
  }
}

const select = document.querySelector("select[name=time_zone]");
if (!select.querySelector("[selected]")) {
  const own = browserName(undefined);
  const zones = [...select.options].map((option) => option.value);
  select.value = zones.includes(own) ? own : (zones.find((zone) => browserName(zone) === own) ?? "UTC");
}
