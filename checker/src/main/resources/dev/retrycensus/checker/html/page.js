'use strict';
// The URL's fragment holds all that the reader chose: "#ID" for a site alone, or else
// "#?search=...&standing=...&site=ID". A query would break a signed link to a CI artifact.
const FIRST_ROWS = 10;
const DEFAULT_SORT = 'risk';

const byId = id => document.getElementById(id);
const all = selector => [...document.querySelectorAll(selector)];
const form = byId('filters');
const selects = all('#filters select');
const filterNames = ['search', ...selects.map(select => select.name)];
const cards = all('.site');
const counted = all('#sites > .site');
const headings = all('[data-sort]');
const rows = all('#figures tbody tr').map(row => ({row, card: byId(row.dataset.site)}));
const COUNTS = '.chips button, .overview button';
const countNames = all(COUNTS).flatMap(count => Object.keys(count.dataset));
const texts = new Map();
let state = {};

function readUrl() {
  const fragment = location.hash.slice(1);
  if (fragment.startsWith('?')) return Object.fromEntries(new URLSearchParams(fragment));
  try {
    return {site: decodeURIComponent(fragment)};
  } catch {
    return {site: fragment};
  }
}

function writeUrl(replace) {
  const chosen = Object.entries(state).filter(([, value]) => value);
  const siteAlone = chosen.every(([name]) => name === 'site');
  const url = new URL(location.href);
  url.hash = siteAlone ? encodeURIComponent(state.site ?? '') : '?' + new URLSearchParams(chosen);
  if (url.href !== location.href) history[replace ? 'replaceState' : 'pushState'](null, '', url);
}

function change(values, replace = false) {
  state = {...state, site: '', ...values};
  show();
  writeUrl(replace);
}

const without = names => Object.fromEntries(names.map(name => [name, '']));
const shownCards = () => cards.filter(card => !card.hidden);

function textOf(card) {
  if (!texts.has(card)) {
    // Each element's text is a word of its own, but for the pieces of a line of code.
    const walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
    let text = '';
    while (walker.nextNode()) {
      const node = walker.currentNode;
      text += (node.previousSibling?.nodeName === 'WBR' ? '' : ' ') + node.data;
    }
    texts.set(card, text.toLowerCase().replace(/\s+/g, ' '));
  }
  return texts.get(card);
}

// Words may stand anywhere on a card. But "no jitter" and "5 attempts" mean nothing apart, so such
// words stay together, as those in quotes do, and start where a word does.
function searchTerms(search) {
  const terms = search.toLowerCase().replace(/\s+/g, ' ')
    .matchAll(/"([^"]+)"|((?:no|not|with|without|\d[\d.,]*) [^ "]+)|([^ ]+)/g);
  return [...terms].map(([, quoted, pair, word]) => {
    if (word) return text => text.includes(word);
    const phrase = new RegExp('(?<![\\w.,])' + (quoted ?? pair).replace(/[^\w ]/g, '\\$&'));
    return text => phrase.test(text);
  });
}

const has = (card, name, value) => card.dataset[name] === value ||
  (name !== 'service' && card.dataset[name].split(' ').includes(value));

function showCards() {
  const search = state.search ?? '';
  if (form.elements.search.value !== search) form.elements.search.value = search;
  for (const select of selects) {
    const value = state[select.name] ?? '';
    // A link from another day's page may ask for what no site has now.
    if (![...select.options].some(option => option.value === value)) select.add(new Option(value, value));
    select.value = value;
    select.classList.toggle('chosen', value !== '');
  }
  const terms = searchTerms(search);
  const chosen = selects.map(select => [select.name, select.value]).filter(([, value]) => value);
  for (const card of cards) {
    // A part is in no count, so it must not turn up among the sites that a count leads to.
    const isPart = card.parentElement.id === 'parts';
    card.hidden = !chosen.every(([name, value]) => (!isPart || name === 'service') && has(card, name, value)) ||
      !terms.every(matches => matches(textOf(card)));
  }
  if (byId('more-filters').querySelector('.chosen')) byId('more-filters').open = true;
  if (byId('parts')) byId('parts').hidden = !byId('parts').querySelector('.site:not([hidden])');
  byId('shown').textContent = `${counted.filter(card => !card.hidden).length} of ${counted.length}`;
  byId('none').hidden = shownCards().length > 0;
  labelFold();
}

function labelFold() {
  byId('fold').textContent = shownCards().every(card => card.open) ? 'Fold all' : 'Unfold all';
}

// Names go from A to Z and figures from the worst; a "-" before the column turns that round.
function sortOrder() {
  const column = state.sort?.replace(/^-/, '');
  return headings.some(heading => heading.dataset.sort === column)
    ? {column, reversed: state.sort.startsWith('-')}
    : {column: DEFAULT_SORT, reversed: false};
}

// What is unknown comes last in both directions: it is neither large nor small.
function sorted(some, {column, reversed}) {
  const sign = reversed ? -1 : 1;
  if (column === 'site') {
    const name = ({row}) => row.cells[0].textContent;
    return [...some].sort((a, b) => sign * name(a).localeCompare(name(b)));
  }
  const ranked = some.map(one => ({...one, rank: one.row.querySelector(`[data-column=${column}]`)?.dataset.rank}));
  return [
    ...ranked.filter(one => one.rank).sort((a, b) => sign * Math.sign(b.rank - a.rank || 0)),
    ...ranked.filter(one => !one.rank),
  ];
}

function showTable(whole = state.rows === 'all') {
  const order = sortOrder();
  for (const heading of headings) {
    const ascending = order.reversed !== (order.column === 'site');
    if (heading.dataset.sort !== order.column) heading.removeAttribute('aria-sort');
    else heading.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
  }
  const matching = sorted(rows.filter(({card}) => !card.hidden), order);
  const shown = whole ? matching : matching.slice(0, FIRST_ROWS);
  const body = document.querySelector('#figures tbody');
  if (shown.length !== body.rows.length || shown.some(({row}, i) => row !== body.rows[i])) {
    body.replaceChildren(...shown.map(({row}) => row));
  }
  const filtered = filterNames.some(name => state[name]);
  byId('rows').textContent = filtered ? `The filters leave ${matching.length} of ${rows.length}.` : '';
  document.querySelector('#figures .clear').hidden = !filtered;
  byId('more').hidden = matching.length <= FIRST_ROWS;
  byId('more').textContent = whole ? `Show the first ${FIRST_ROWS}` : `Show all ${matching.length}`;
  for (const chip of all('.chips button')) chip.setAttribute('aria-pressed', chip.dataset.flag === state.flag);
}

// A site's former id leads to its card too.
const linkedCard = () => byId(state.site ?? '')?.closest('.site');

function showLink() {
  const card = linkedCard();
  all('.linked').forEach(other => other.classList.remove('linked'));
  card?.classList.add('linked');
  const target = byId(state.site ?? '');
  const gone = byId('gone');
  gone.hidden = !state.site || (target !== null && !target.matches('.stray'));
  if (gone.hidden) return;
  gone.textContent = `The site ${state.site} is not in this report: its code has changed, moved or gone.`;
  const member = state.site.replace(/:[^:]*$/, ':');
  const ids = member.endsWith(':') ? cards.map(one => one.id).filter(id => id.startsWith(member)) : [];
  if (target) {
    target.closest('details').open = true;
    gone.append(' Its entry is listed among the findings.');
  }
  if (ids.length) gone.append(' The same member now has:');
  for (const id of ids) {
    gone.append(Object.assign(document.createElement('a'), {href: '#' + encodeURIComponent(id), textContent: id}));
  }
}

function show() {
  if (form) showCards();
  if (rows.length) showTable();
  showLink();
}

function goTo(place, focused = place) {
  focused.focus({preventScroll: true});
  place.scrollIntoView({block: 'start'});
}

function followLink() {
  const card = linkedCard();
  if (card) {
    if (card.hidden) change({...without(filterNames), site: state.site}, true);
    card.open = true;
    goTo(card, card.querySelector('summary'));
  } else if (!byId('gone').hidden) {
    goTo(byId('gone'));
  }
}

// The table above may grow or shrink, and what the reader is using must not move.
function keepingInPlace(element, action) {
  const top = element.getBoundingClientRect().top;
  action();
  scrollBy(0, element.getBoundingClientRect().top - top);
}

// A count takes the place of any other. It keeps no memory, which a reload would lose.
function filterByCount(button) {
  change({...without(countNames), ...button.dataset});
}

async function copy(button) {
  const command = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(command.textContent);
    button.textContent = 'Copied';
  } catch {
    // A page that is served over plain HTTP has no navigator.clipboard.
    getSelection().selectAllChildren(command);
    button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
  }
  setTimeout(() => { button.textContent = 'Copy'; }, 2000);
}

const clicks = {
  '.copy': copy,
  '.overview button': button => {
    filterByCount(button);
    goTo(byId('sites'));
  },
  '#services button': button => {
    change({...without(filterNames), ...button.dataset});
    if (rows.length) goTo(byId('figures'), headings[0].querySelector('button'));
  },
  '.chips button': chip => chip.dataset.flag === state.flag ? change({flag: ''}) : filterByCount(chip),
  '[data-sort] button': button => {
    const column = button.parentElement.dataset.sort;
    const now = sortOrder();
    const sort = now.column === column && !now.reversed ? '-' + column : column;
    change({sort: sort === DEFAULT_SORT ? '' : sort});
  },
  '#more': button => {
    change({rows: state.rows === 'all' ? '' : 'all'});
    if (!state.rows) button.scrollIntoView({block: 'nearest'});
  },
  '#clear': () => keepingInPlace(form, () => change(without(filterNames))),
  '#figures .clear': () => {
    change(without(filterNames));
    goTo(byId('figures'), headings[0].querySelector('button'));
  },
  '#fold': () => {
    const open = !shownCards().every(card => card.open);
    shownCards().forEach(card => { card.open = open; });
    labelFold();
  },
  '.site > summary': () => setTimeout(labelFold),
  // The browser would put these links in the place of the filters.
  'a[href^="#"]': (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.matches('.skip')) {
      if (form) goTo(byId('sites'));
    } else if (link.id === 'verdict') {
      goTo(byId('findings'));
    } else {
      change({site: decodeURIComponent(link.hash.slice(1))});
      followLink();
    }
  },
};

document.addEventListener('click', event => {
  for (const [selector, act] of Object.entries(clicks)) {
    const element = event.target.closest(selector);
    if (element) act(element, event);
  }
});

// One step of Back undoes a whole search, not a letter of it.
let typing = false;
function onInput({target}) {
  if (target.value === (state[target.name] ?? '')) return;
  keepingInPlace(form, () => change({[target.name]: target.value}, typing));
  typing = target.name === 'search';
}

function load() {
  typing = false;
  state = readUrl();
  show();
  followLink();
}

if (form) {
  form.addEventListener('input', onInput);
  form.addEventListener('change', onInput);
  form.addEventListener('focusout', () => { typing = false; });
  form.addEventListener('submit', event => event.preventDefault());
  form.hidden = false;
}
addEventListener('popstate', load);
addEventListener('load', followLink);
addEventListener('beforeprint', () => {
  [...shownCards(), ...all('#findings details, #bounded-by')].forEach(part => { part.open = true; });
  if (rows.length) showTable(true);
});
addEventListener('afterprint', show);
document.body.classList.add('scripted');
load();
