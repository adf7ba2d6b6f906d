let build = document.currentScript?.dataset.build;

// livereload.js sends what its plugins say when it connects, and the server reloads a page that is behind.
Object.assign(window, {
  LiveReloadPluginSsg: class {
    static identifier = "ssg";
    analyze() {
      return { build };
    }
    /** @param {string} path "*" for a whole reload, or else the changed chapters as JSON */
    reload(path) {
      if (path === "*") return false;
      const news = JSON.parse(path);
      build = news.build;
      dispatchEvent(new CustomEvent("ssg-swapped", { detail: news.chapters }));
      return true;
    }
  },
});

const client = document.createElement("script");
client.src = `/livereload.js?host=${location.hostname}&port=${location.port || 80}&mindelay=200&maxdelay=2000`;
document.head.append(client);
