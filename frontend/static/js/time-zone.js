// Chooses the browser's own time zone for a new course.

// Chromium reports some zones by their old names, which the server may not even list.
const RENAMED = ["Asia/Ho_Chi_Minh", "Asia/Kathmandu", "Asia/Kolkata", "Asia/Yangon", "Europe/Kyiv"];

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
  const isOwn = (zone) => zones.includes(zone) && browserName(zone) === own;
  select.value = [...RENAMED, own, ...zones].find(isOwn) ?? "UTC";
}
