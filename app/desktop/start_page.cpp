#include "app/desktop/start_page.h"

#include "app/desktop/example_gallery.h"
#include "app/desktop/preferences.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>

namespace statewick {
namespace {

/// A file's name, and its folder beneath.
class RecentFileDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {0, 2 * option.fontMetrics.height() + 12};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const bool hasFocus = option.state.testFlag(QStyle::State_HasFocus);
        painter->save();
        if (hasFocus || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(hasFocus ? QPen(theme().accent) : QPen(Qt::NoPen));
            painter->setBrush(theme().hover);
            painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5),
                                     theme().controlRadius, theme().controlRadius);
        }
        const QRect room = option.rect.adjusted(8, 5, -8, -5);
        const auto paintLine = [&](const QString& text, const QColor& colour, Qt::Alignment where) {
            painter->setPen(colour);
            painter->drawText(room, where,
                              option.fontMetrics.elidedText(text, Qt::ElideMiddle, room.width()));
        };
        const QString folder = QFileInfo(index.data(ExampleGallery::PathRole).toString()).path();
        paintLine(index.data().toString(), theme().text, Qt::AlignTop);
        paintLine(QDir::toNativeSeparators(folder), theme().mutedText, Qt::AlignBottom);
        painter->restore();
    }
};

QPushButton* startButton(const QIcon& picture, const QString& text) {
    auto* button = new QPushButton(picture, text);
    button->setAccessibleName(text);
    // So that Enter presses it, as it opens a tile.
    button->setAutoDefault(true);
    button->setMinimumHeight(36);
    return button;
}

} // namespace

StartPage::StartPage()
    : m_recentFiles(new QListWidget),
      m_noRecentFiles(plainLabel(tr("The charts that you open will be listed here."), "muted")) {
    setObjectName("startPage");
    setAttribute(Qt::WA_StyledBackground);
    auto* columns = new QHBoxLayout(this);
    columns->setContentsMargins(36, 26, 16, 4);
    columns->setSpacing(30);
    columns->addWidget(buildSideColumn());
    columns->addLayout(buildExamples(), 1);
}

QWidget* StartPage::buildSideColumn() {
    QPushButton* create = startButton(icon("add", theme().onAccent), tr("New chart"));
    create->setProperty("primary", true);
    connect(create, &QPushButton::clicked, this, &StartPage::newChartWanted);
    connect(create, &QPushButton::clicked, this, &StartPage::ignoreSecondClick);
    QPushButton* createWorld = startButton(icon("add"), tr("New world"));
    connect(createWorld, &QPushButton::clicked, this, &StartPage::newWorldWanted);
    connect(createWorld, &QPushButton::clicked, this, &StartPage::ignoreSecondClick);
    QPushButton* open = startButton(icon("open"), tr("Open…"));
    connect(open, &QPushButton::clicked, this, &StartPage::fileDialogWanted);
    QPushButton* learn = startButton(icon("hint"), tr("Your first NPC, in ten minutes"));
    connect(learn, &QPushButton::clicked, this, &StartPage::tutorialWanted);
    m_recentFiles->setAccessibleName(tr("Recent files"));
    m_recentFiles->setItemDelegate(new RecentFileDelegate(m_recentFiles));
    m_recentFiles->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    openWhatIsChosenIn(*m_recentFiles);

    auto* side = new QWidget;
    side->setFixedWidth(260);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(8);
    column->addWidget(plainLabel(tr("Statewick"), "title"));
    column->addWidget(
        plainLabel(tr("Draw how a character, a quest or a game behaves, and try it out at once."), "muted"));
    column->addSpacing(12);
    column->addWidget(create);
    column->addWidget(createWorld);
    column->addWidget(open);
    column->addWidget(learn);
    column->addSpacing(16);
    column->addWidget(plainLabel(tr("Recent"), "heading"));
    column->addWidget(m_noRecentFiles);
    column->addWidget(m_recentFiles, 1);
    column->addStretch();
    setFocusProxy(create);
    return side;
}

QLayout* StartPage::buildExamples() {
    auto* gallery = new ExampleGallery;
    openWhatIsChosenIn(*gallery);
    QLabel* heading = plainLabel(tr("Start from an example"), "heading");
    heading->setIndent(6);
    auto* column = new QVBoxLayout;
    column->setContentsMargins(0, 10, 0, 0);
    column->setSpacing(0);
    column->addWidget(heading);
    column->addWidget(gallery, 1);
    return column;
}

void StartPage::openWhatIsChosenIn(QListWidget& list) {
    const auto open = [this](const QListWidgetItem* item) {
        // Where one click activates, both signals come. A heading has no path.
        if (const QVariant path = item->data(ExampleGallery::PathRole); path.isValid() && isVisible()) {
            emit fileWanted(path.toString());
            ignoreSecondClick();
        }
    };
    list.viewport()->setAttribute(Qt::WA_Hover);
    connect(&list, &QListWidget::itemClicked, this, open);
    connect(&list, &QListWidget::itemActivated, this, open);
}

void StartPage::showEvent(QShowEvent* event) {
    m_recentFiles->clear();
    for (const QString& path : recentFiles()) {
        auto* item = new QListWidgetItem(QFileInfo(path).fileName(), m_recentFiles);
        item->setData(ExampleGallery::PathRole, path);
        item->setToolTip(plainToolTip(QDir::toNativeSeparators(path)));
    }
    m_recentFiles->setVisible(m_recentFiles->count() > 0);
    m_noRecentFiles->setVisible(m_recentFiles->count() == 0);
    QWidget::showEvent(event);
}

/// The first click of a double click puts a canvas under the pointer, where the second would add a state.
void StartPage::ignoreSecondClick() {
    qApp->installEventFilter(this);
}

bool StartPage::eventFilter(QObject* watched, QEvent* event) {
    const bool isSecondClick = event->type() == QEvent::MouseButtonDblClick;
    if (!watched->isWidgetType() || !(isSecondClick || event->type() == QEvent::MouseButtonPress)) {
        return false;
    }
    qApp->removeEventFilter(this);
    return isSecondClick;
}

} // namespace statewick
