'use strict';
const form = document.getElementById('filters');
if (form) {
  const selects = [...form.querySelectorAll('select')];
  const search = form.elements.search;
  const fold = document.getElementById('fold');
  // The search leaves out the page's own wording, which would match every site.
  const sites = [...document.querySelectorAll('.site')].map(card => ({
    card,
    text: [...card.querySelectorAll(':scope > summary, pre, dd, .callout')]
      .map(part => part.textContent).join(' ').toLowerCase(),
  }));
  const shown = () => sites.map(site => site.card).filter(card => !card.hidden);
  const labelFold = () => {
    fold.textContent = shown().every(card => card.open) ? 'Fold all' : 'Unfold all';
  };

  const filter = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const {card, text} of sites) {
      card.hidden = !words.every(word => text.includes(word)) ||
        selects.some(({name, value}) => value && !card.dataset[name].split(' ').includes(value));
    }
    document.getElementById('shown').textContent = `${shown().length} of ${sites.length}`;
    document.getElementById('none').hidden = shown().length > 0;
    labelFold();
  };

  const showOnly = values => {
    search.value = '';
    selects.forEach(select => { select.value = values[select.name] ?? ''; });
    filter();
  };

  const showLinked = () => {
    const card = document.querySelector('.site:target');
    if (card) {
      if (card.hidden) showOnly({});
      card.open = true;
      card.scrollIntoView();
    }
  };

  form.addEventListener('input', filter);
  form.addEventListener('change', filter);
  form.addEventListener('submit', event => event.preventDefault());
  document.getElementById('clear').addEventListener('click', () => showOnly({}));
  fold.addEventListener('click', () => {
    const open = !shown().every(card => card.open);
    shown().forEach(card => { card.open = open; });
    labelFold();
  });
  for (const button of document.querySelectorAll('.overview button')) {
    button.addEventListener('click', () => {
      showOnly(button.dataset);
      document.getElementById('sites').focus();
    });
  }
  document.addEventListener('click', event => {
    if (event.target.closest('summary')) setTimeout(labelFold);
  });
  addEventListener('hashchange', showLinked);
  addEventListener('load', showLinked);
  addEventListener('beforeprint', () => shown().forEach(card => { card.open = true; }));
  form.hidden = false;
  filter();
}
