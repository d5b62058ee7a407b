#include "editor/painting/live_drawing.h"

#include "editor/document/background_freeing.h"
#include "editor/painting/label_choice.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"

#include <QApplication>

namespace statewick {
namespace {

/// Up to here, routing what an edit has changed is too quick to be felt.
constexpr std::size_t mostTransitionsRoutedAtOnce = 80;

/// A multi-from counts once for each source.
bool isQuickToRoute(const Chart& chart) {
    std::size_t count = 0;
    return std::ranges::all_of(*chart.transitions, [&](const Shared<Transition>& transition) {
        count += std::max<std::size_t>(transition->from.size() + transition->to.size(), 2) - 1;
        return count <= mostTransitionsRoutedAtOnce;
    });
}

} // namespace

LiveDrawing::LiveDrawing(ChartDocument& document, ChartScene& scene, QWidget& view)
    : m_document(document), m_scene(scene), m_view(view),
      m_routing([this](std::shared_ptr<const Drawing> routed) {
          m_routed = std::move(routed);
          showRoutes();
      }) {
    document.setViewer({&view, [this] { return drafterFor(m_page); }});
    for (QTimer* timer : {&m_pause, &m_retry}) {
        timer->setSingleShot(true);
        timer->setInterval(std::chrono::milliseconds(100));
    }
    // After a pause, so that the draft is painted first and a run of edits starts one search.
    connect(&m_pause, &QTimer::timeout, this, &LiveDrawing::startRouting);
    connect(&m_retry, &QTimer::timeout, this, &LiveDrawing::showRoutes);
    connect(&LabelChoice::shared(), &LabelChoice::changed, this, [this] {
        m_finished = std::make_shared<Drawing>();
        show(nullptr);
    });
}

LiveDrawing::~LiveDrawing() {
    m_document.setViewer({});
}

Drafter LiveDrawing::drafterFor(const Id& page) const {
    return [page, detail = LabelChoice::shared().detail(),
            before = m_scene.sharedDrawing()](const ChartIndex& index) {
        return draftChart(index, std::max(index.indexOf(page), rootState), detail, *before);
    };
}

void LiveDrawing::redraw() {
    std::shared_ptr<const Drawing> draft = m_document.takeDraft();
    const IncludedPage before = std::exchange(m_included, {});
    bool losesPage = !m_document.index().findState(m_page);
    if (mayBeIncludedPage(m_document.index(), m_page)) {
        Result<IncludedPage> included =
            readIncludedPage(m_document.sharedIndex(), m_document.path(), m_page, before.charts);
        losesPage = !included;
        m_included = included ? std::move(*included) : IncludedPage();
        draft.reset();
    }
    if (losesPage) {
        m_page.clear();
        m_finished = std::make_shared<Drawing>();
    }
    show(std::move(draft));
    if (losesPage) {
        emit pageChanged();
    }
}

void LiveDrawing::show(std::shared_ptr<const Drawing> draft) {
    m_routing.drop();
    m_routed.reset();
    if (m_rereading.isPending()) {
        rereadIncluded();
    }
    const ChartIndex& index = *this->index();
    m_wantsRoutes = draft || !isQuickToRoute(index.chart()) || m_routing.isRunning();
    if (!m_wantsRoutes) {
        WorkProgress unwatched;
        draft = m_finished = std::make_shared<Drawing>(redrawChart(
            index, index.indexOf(m_page), LabelChoice::shared().detail(), *m_finished, unwatched));
    } else {
        draft = draft ? draft : std::make_shared<Drawing>(drafterFor(m_page)(index));
        m_pause.start();
    }
    m_scene.setDrawing(this->index(), std::move(draft));
    emit redrawn();
    emit routingChanged();
}

std::optional<Result<IncludedPage>> LiveDrawing::readPage(const Id& page) {
    const std::shared_ptr<const ChartIndex> own = m_document.sharedIndex();
    if (!mayBeIncludedPage(*own, page)) {
        return IncludedPage();
    }
    auto included = resultOfWork(m_view, tr("Opening the page…"),
                                 [own, path = m_document.path(), page](WorkProgress& progress) {
                                     return readIncludedPage(own, path, page, {}, &progress);
                                 });
    return own == m_document.sharedIndex() ? std::move(included) : std::nullopt;
}

void LiveDrawing::rereadIncluded() {
    // Nobody asked for this, so it must not put a dialog in the user's way.
    m_rereading.drop();
    if (m_included.index) {
        m_rereading.start([own = m_document.sharedIndex(), path = m_document.path(),
                           page = m_page](WorkProgress& progress) {
            return readIncludedPage(own, path, page, {}, &progress);
        });
    }
}

void LiveDrawing::takeIncluded(Result<IncludedPage> included) {
    if (!included) {
        setPage({});
        emit m_document.refused(toQString(included.error().message));
    } else if (included->charts != m_included.charts) {
        m_included = std::move(*included);
        show(nullptr);
    }
}

void LiveDrawing::setPage(const Id& page) {
    std::optional<Result<IncludedPage>> included = page == m_page ? std::nullopt : readPage(page);
    if (!included) {
        return;
    }
    if (!*included) {
        emit m_document.refused(toQString(included->error().message));
        return;
    }
    const std::shared_ptr<const ChartIndex> own = m_document.sharedIndex();
    const std::shared_ptr<const ChartIndex> index = (*included)->index ? (*included)->index : own;
    if (!index->findState(page)) {
        return;
    }
    std::shared_ptr<const Drawing> draft;
    if (isLargeChart(*index)) {
        const auto makeDraft = [index, drafter = drafterFor(page)](const WorkProgress&) {
            return shareLarge(drafter(*index));
        };
        draft = resultOfWork(m_view, tr("Opening the page…"), makeDraft).value_or(nullptr);
        // The file may have been reloaded in the meantime.
        if (!draft || own != m_document.sharedIndex()) {
            return;
        }
    }
    m_page = page;
    m_finished = std::make_shared<Drawing>();
    m_included = std::move(**included);
    show(std::move(draft));
    emit pageChanged();
}

const WorkProgress* LiveDrawing::routing() const {
    static const WorkProgress notBegun;
    if (!m_wantsRoutes) {
        return nullptr;
    }
    return m_routing.isPending() ? m_routing.progress() : &notBegun;
}

void LiveDrawing::stopRouting() {
    m_routing.drop();
    m_routed.reset();
    m_wantsRoutes = false;
    emit routingChanged();
}

void LiveDrawing::startRouting() {
    if (!m_wantsRoutes) {
        return;
    }
    // The next edit may be in the works, which this would only slow down.
    if (QApplication::activeModalWidget()) {
        return m_pause.start();
    }
    m_routing.start([index = index(), page = m_page, detail = LabelChoice::shared().detail(),
                     before = m_finished](WorkProgress& progress) {
        return shareLarge(redrawChart(*index, index->indexOf(page), detail, *before, progress));
    });
}

void LiveDrawing::showRoutes() {
    // A gesture relies on the drawing that it began with.
    if (QGuiApplication::mouseButtons() != Qt::NoButton) {
        m_retry.start();
    } else if (m_routed) {
        m_wantsRoutes = false;
        m_finished = std::exchange(m_routed, nullptr);
        m_scene.setDrawing(index(), m_finished);
        emit redrawn();
        emit routingChanged();
    }
}

} // namespace statewick
