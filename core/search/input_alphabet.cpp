#include "core/search/input_alphabet.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace statewick::search {
namespace {

/// A value at each threshold, and one in each interval between and beyond them.
std::set<double> pointsAround(const std::set<Relevance::Threshold>& thresholds, Type type) {
    std::set<double> marks;
    for (const auto& [low, high] : thresholds) {
        for (std::int64_t offset = 0; offset <= static_cast<std::int64_t>(high - low); ++offset) {
            marks.insert(low + static_cast<double>(offset));
        }
    }
    std::set<double> points;
    std::optional<double> previous;
    for (const double mark : marks) {
        if (type == Type::Int) {
            points.insert({std::ceil(mark) - 1, std::floor(mark), std::floor(mark) + 1});
        } else {
            points.insert(
                {previous ? *previous / 2 + mark / 2 : mark - (std::max)(1.0, std::abs(mark)), mark});
        }
        previous = mark;
    }
    if (previous && type == Type::Float) {
        points.insert(*previous + (std::max)(1.0, std::abs(*previous)));
    }
    return points;
}

/// Adds the numbers to try for a field. Returns whether they stand for all of its values.
bool addNumbers(const Definition::Field& field, const Relevance& relevance, std::vector<Value>& values) {
    const bool isInt = field.type == Type::Int;
    const double low = field.min ? field.min->asFloat()
                       : isInt   ? INT32_MIN
                                 : std::numeric_limits<double>::lowest();
    const double high = field.max ? field.max->asFloat()
                        : isInt   ? INT32_MAX
                                  : (std::numeric_limits<double>::max)();
    const bool isNarrow = isInt ? high - low < widestRange : high == low;
    const bool needsAll = relevance.level > Relevance::Level::Thresholds;
    std::set<double> points = pointsAround(needsAll && isNarrow ? std::set<Relevance::Threshold>{{low, high}}
                                                                : relevance.thresholds,
                                           field.type);
    if (needsAll && !isNarrow) {
        points.insert({field.min ? low : -1, 0, 1, field.max ? high : 100});
    }
    std::set<double> inRange;
    for (const double point : points) {
        inRange.insert(std::clamp(point, low, high));
    }
    if (inRange.empty()) {
        inRange.insert(std::clamp(0.0, low, high));
    }
    for (const double point : inRange) {
        values.push_back(isInt ? Value(static_cast<std::int32_t>(point)) : Value(point));
    }
    // Counter-examples read better without negative numbers.
    std::stable_partition(values.begin(), values.end(),
                          [](const Value& value) { return value.asFloat() >= 0; });
    return isNarrow || !needsAll;
}

std::string unusedText(std::string text, const std::function<bool(const std::string&)>& isUsed) {
    while (isUsed(text)) {
        text += '_';
    }
    return text;
}

} // namespace

InputAlphabet::InputAlphabet(const Program& program, const ConeOfInfluence& cone, const Value& self)
    : m_definition(program.definition()), m_cone(cone), m_self(self) {
    const Definition& definition = program.definition();
    for (int event = 0; std::cmp_less(event, definition.events.size()); ++event) {
        const Definition::Event& declared = definition.events[event];
        if (declared.isPrivate) {
            continue;
        }
        InputEvent& input = m_events.emplace_back(InputEvent{declared.name, event});
        for (const Definition::Field& param : declared.params) {
            const auto shared = std::ranges::find(definition.params, param.name, &Definition::Field::name);
            const Relevance& relevance =
                cone.params[static_cast<std::size_t>(shared - definition.params.begin())];
            Sample sample = sampleOf(param, relevance,
                                     phrase("the param {} of {}", quote(param.name), quote(declared.name)));
            // A param that is left out has its default, even one beyond its bounds.
            if (relevance && param.value && std::ranges::count(sample.values, *param.value) == 0) {
                sample.values.push_back(*param.value);
            }
            input.params.push_back(std::move(sample));
        }
    }
    if (definition.openEvents) {
        addUndeclaredEvents(program);
    }
    for (int index = 0; std::cmp_less(index, definition.variables.size()); ++index) {
        const Definition::Field& variable = definition.variables[index];
        if (variable.input != InputKind::None && cone.variables[index]) {
            m_variables.push_back({index, sampleOf(variable, cone.variables[index],
                                                   phrase("the input {}", quote(variable.name)))});
        }
    }
    for (std::size_t index = 0; index < definition.host.size(); ++index) {
        const Definition::HostFunction& function = definition.host[index];
        const Relevance& relevance = cone.queries[index];
        m_answers.push_back(relevance ? sampleOf(*function.result, relevance,
                                                 phrase("the answer to {}", quote(function.name)))
                                      : Sample());
    }
    if (cone.tickLength && definition.tickEvery == 0) {
        Relevance lengths{Relevance::Level::Thresholds, cone.tickLength.thresholds};
        m_tickLengths.values = {16, 1000};
        addNumbers({.name = {}, .min = Value(1)}, lengths, m_tickLengths.values);
        m_tickLengths.incompleteBecause =
            phrase("event.dt can be any length, and only some were tried; set tickEvery");
    }
}

Sample InputAlphabet::sampleOf(const Definition::Field& field, const Relevance& relevance,
                               const std::string& subject) const {
    Sample sample;
    if (!relevance) {
        sample.values = {field.initialValue()};
    } else if (field.enumeration >= 0) {
        for (const Definition::Enumeration::Item& item : m_definition.enums[field.enumeration].values) {
            sample.values.emplace_back(item.name);
        }
    } else if (field.type == Type::Bool) {
        sample.values = {false, true};
    } else if (field.type == Type::Agent) {
        sample = {{Value::nobody()}, true};
        if (m_cone.knowsSelf || m_cone.agents.contains(std::string(m_self.text()))) {
            sample.values.push_back(m_self);
        }
        for (const std::string& name : m_cone.agents) {
            if (name != m_self.text()) {
                sample.values.push_back(Value::agent(name));
            }
        }
    } else if (field.type == Type::String) {
        sample.values.assign(m_cone.texts.begin(), m_cone.texts.end());
        sample.values.emplace_back(
            unusedText("", [this](const std::string& text) { return m_cone.texts.contains(text); }));
        sample.addsNames = relevance.level >= Relevance::Level::Identity;
        if (relevance.level == Relevance::Level::Everything ||
            (sample.addsNames && m_cone.comparesBuiltText)) {
            sample.incompleteBecause = phrase(
                "{} can be any string, and only some were tried; compare it with constants alone", subject);
        }
    } else if (!addNumbers(field, relevance, sample.values)) {
        sample.incompleteBecause =
            field.type == Type::Float
                ? phrase("{} is a float, and only some values were tried; bound it as an int with "
                         "a min and a max, or compare it with constants alone",
                         subject)
                : phrase("{} has too many values, and only some were tried; bound it with a min "
                         "and a max at most 10,000 apart",
                         subject);
    }
    return sample;
}

/// Undeclared events only differ in the longest `on` that matches them.
void InputAlphabet::addUndeclaredEvents(const Program& program) {
    const auto isDeclared = [&](const std::string& name) { return program.findEvent(name) >= 0; };
    std::set<std::string> patterns;
    for (const Definition::Transition& transition : program.definition().transitions) {
        for (const Definition::Trigger& trigger : transition.triggers) {
            if (trigger.kind == Definition::Trigger::Kind::Named) {
                patterns.insert(trigger.name);
            }
        }
    }
    const auto isUsed = [&](const std::string& name) { return isDeclared(name) || patterns.contains(name); };
    for (const std::string& pattern : patterns) {
        std::string name = isDeclared(pattern) ? unusedText(pattern + ".other", isUsed) : pattern;
        if (!isBuiltInEvent(name)) {
            m_events.push_back({std::move(name)});
        }
    }
    m_events.push_back({unusedText("other", isUsed)});
    for (InputEvent& input : m_events) {
        if (input.event < 0 && m_cone.readsEventName) {
            input.incompleteBecause =
                phrase("event.name can be any string while openEvents is set; declare the events instead");
        }
    }
}

/// The host does not hear which `random` is drawing, so the sample serves all that might be.
const Sample& InputAlphabet::drawsBetween(std::int32_t low, std::int32_t high) {
    constexpr std::size_t mostKept = 256;
    if (const auto known = m_draws.find({low, high}); known != m_draws.end()) {
        return known->second;
    }
    if (m_draws.size() == mostKept) {
        m_draws.clear();
    }
    Relevance relevance = m_cone.otherDraws;
    if (const auto fixed = m_cone.draws.find({low, high}); fixed != m_cone.draws.end()) {
        relevance.add(fixed->second);
    }
    if (low == 1) {
        relevance.add(m_cone.weightedDraws);
    }
    Sample& sample = m_draws[{low, high}];
    if (!addNumbers({.name = {}, .min = Value(low), .max = Value(high)}, relevance, sample.values)) {
        sample.incompleteBecause =
            phrase("a random draw has too many outcomes, and only some were tried; bound each "
                   "random and each total of weights to 10,000");
    }
    return sample;
}

} // namespace statewick::search
