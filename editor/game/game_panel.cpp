#include "editor/game/game_panel.h"

#include "editor/game/game_link.h"
#include "editor/game/machine_list.h"
#include "editor/theme/icons.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/stored_preferences.h"
#include "editor/widgets/word_search.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace statewick {
namespace {

QWidget* paddedColumnOf(const QList<QWidget*>& widgets) {
    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins(12, 4, 8, 6);
    column->setSpacing(6);
    std::ranges::for_each(widgets, [column](QWidget* widget) { column->addWidget(widget); });
    return holder;
}

/// One that the editor remembers. `apply` is called at once too.
QCheckBox* rememberedOption(const QString& text, const QString& tip, const char* key, bool byDefault,
                            const std::function<void(bool)>& apply) {
    auto* box = new QCheckBox(text);
    box->setAccessibleName(text);
    box->setToolTip(plainToolTip(tip));
    box->setChecked(storedPreferences().value(key, byDefault).toBool());
    apply(box->isChecked());
    QObject::connect(box, &QCheckBox::toggled, box, [key, apply](bool isOn) {
        storedPreferences().setValue(key, isOn);
        apply(isOn);
    });
    return box;
}

} // namespace

GamePanel::GamePanel(GameLink& link)
    : m_link(link), m_status(plainLabel({}, "muted")), m_pause(iconButton("pause", tr("Pause the game"))),
      m_help(new QPushButton(tr("How do I link a game?"))), m_machines(makeMachines()),
      m_news(plainLabel({})), m_differs(plainLabel(tr("The game runs another version of this chart."))),
      m_send(new QPushButton(tr("Send it this one"))), m_showFault(new QPushButton(tr("Show its fault"))) {
    m_showFault->setAccessibleName(m_showFault->text());
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_help->setAccessibleName(m_help->text());
    m_send->setAccessibleName(m_send->text());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeHeading());
    column->addWidget(paddedColumnOf({m_status, m_help}));
    column->addWidget(m_machines, 1000);
    column->addStretch(1);
    column->addWidget(makeOptions());
    setMinimumWidth(216);
    connect(m_help, &QPushButton::clicked, this, &GamePanel::helpWanted);
    connect(m_send, &QPushButton::clicked, &link, &GameLink::sendShownChart);
    connect(m_showFault, &QPushButton::clicked, &link, &GameLink::showFault);
    connect(m_pause, &QToolButton::clicked, this, [&link] { link.setPaused(!link.isPaused()); });
    connect(&link, &GameLink::changed, this, &GamePanel::refresh);
    refresh();
}

QWidget* GamePanel::makeHeading() {
    QToolButton* settings = iconButton("more", tr("Where to listen"));
    connect(settings, &QToolButton::clicked, this, &GamePanel::settingsWanted);
    auto* heading = new QWidget;
    auto* line = new QHBoxLayout(heading);
    line->setContentsMargins(12, 2, 4, 0);
    line->setSpacing(0);
    line->addWidget(plainLabel(tr("Game"), "heading"), 1);
    line->addWidget(m_pause);
    line->addWidget(settings);
    return heading;
}

QWidget* GamePanel::makeMachines() {
    auto* list = new MachineList(m_link);
    auto* filter = new QLineEdit;
    filter->setAccessibleName(tr("Filter the machines"));
    filter->setPlaceholderText(tr("Name, chart or state"));
    filter->setProperty("compact", true);
    auto* longest = new QCheckBox(tr("Longest in one state first"));
    longest->setAccessibleName(longest->text());
    connect(filter, &QLineEdit::textChanged, list,
            [list](const QString& text) { list->setFilter(wordsOf(text)); });
    connect(longest, &QCheckBox::toggled, list, &MachineList::setLongestFirst);
    auto* machines = new QWidget;
    auto* column = new QVBoxLayout(machines);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(paddedColumnOf({filter, longest}));
    column->addWidget(list, 1);
    return machines;
}

QWidget* GamePanel::makeOptions() {
    return paddedColumnOf(
        {m_news, m_showFault, m_differs, m_send,
         rememberedOption(tr("Record every machine"),
                          tr("Then the log of any machine begins some seconds before you watch it. The game "
                             "spends more time on its machines."),
                          "game/recordsAll", false, std::bind_front(&GameLink::setRecordsAll, &m_link)),
         rememberedOption(tr("Break for any machine"),
                          tr("Otherwise only the watched machine stops at a breakpoint."), "game/stopsAny",
                          true, std::bind_front(&GameLink::setStopsAny, &m_link))});
}

QString GamePanel::statusText() const {
    QStringList lines;
    for (const LinkedGame* game : m_link.games()) {
        const std::size_t count = game->machines().size();
        const QString size = count == 1 ? tr("1 machine") : tr("%1 machines").arg(count);
        constexpr std::chrono::seconds longestUsualSilence(3);
        QString line = tr("%1: %2").arg(toQString(game->name()), size);
        if (game->isPaused()) {
            line += game->canPause() ? tr(", paused") : tr(", past a breakpoint");
        } else if (count > 0 && game->silence() >= longestUsualSilence) {
            line += tr(", silent for %1 s").arg(game->silence().count());
        }
        lines.append(line);
    }
    if (lines.isEmpty() && m_link.isOn()) {
        lines.append(tr("Waiting on port %1. Start your game with its link on.").arg(m_link.port()));
    }
    if (m_link.options().isOpenToNetwork) {
        lines.append(
            tr("Other computers may link, with the token %1").arg(toQString(m_link.options().token)));
    }
    return lines.join('\n');
}

void GamePanel::refresh() {
    const std::vector<LinkedGame*> games = m_link.games();
    m_status->setText(statusText());
    m_help->setVisible(games.empty());
    m_machines->setVisible(!games.empty());
    m_pause->setVisible(m_link.isPaused() || std::ranges::any_of(games, &LinkedGame::canPause));
    if (const QString text = m_link.isPaused() ? tr("Let the game go on") : tr("Pause the game");
        m_pause->accessibleName() != text) {
        m_pause->setIcon(icon(m_link.isPaused() ? "play" : "pause"));
        m_pause->setAccessibleName(text);
        m_pause->setToolTip(text);
    }
    constexpr int longestNews = 260;
    const GameLink::News& news = m_link.news();
    m_news->setText(news.text.size() > longestNews ? news.text.left(longestNews) + "…" : news.text);
    m_news->setToolTip(plainToolTip(news.details.isEmpty() ? news.text : news.details));
    m_showFault->setVisible(m_link.canShowFault());
    m_news->setVisible(!news.text.isEmpty());
    setStyleFlag(*m_news, "invalid", news.isTrouble);
    const bool differs = m_link.shownChart() && m_link.shownChart()->differs();
    m_differs->setVisible(differs);
    m_send->setVisible(differs);
}

} // namespace statewick
