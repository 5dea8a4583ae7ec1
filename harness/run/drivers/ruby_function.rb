# Loads a Ruby function and calls it on request. See docs/architecture.md for the protocol.
# The json library is left out: it is slow to load, and would hand solutions free methods.
module GolfDriver
  SOURCE, INPUT = ARGV.shift(2)
  @methods_defined = []

  class << self
    attr_reader :methods_defined

    def load_solution
      methods_defined.uniq.each { |name| Object.send(:remove_method, name) }
      methods_defined.clear
      scope = TOPLEVEL_BINDING.dup
      value = scope.eval(File.read(SOURCE, encoding: "UTF-8"), SOURCE)
      locals = scope.local_variables.to_h { |name| [name, scope.local_variable_get(name)] }
      defined = methods_defined.to_h { |name| [name, scope.receiver.method(name)] }
      named = defined.merge(locals.select { |_, local| callable?(local) })
      [value, named[:f], named.values.reverse.max_by { |function| function.source_location&.[](1) || 0 }]
        .find { |candidate| callable?(candidate) }
    end

    def callable?(value)
      Proc === value || Method === value
    end

    def call(solution, shape)
      text = File.read(INPUT, encoding: "UTF-8")
      rows = text.empty? ? [+""] : text.split("\n", -1)
      argument = shape == "text" ? text : shape == "rows" ? rows : rows.map(&:chars)
      %({"returned":#{to_json(solution.call(argument))},"argument":#{to_json(argument)}})
    end

    # Only characters get through, so no object can rig the comparison.
    def to_json(value, depth = 0)
      return quote(value) if String === value
      return "null" if nil.equal?(value)
      return %({"type":"number"}) if Numeric === value
      return %({"type":#{quote(value.class.to_s)}}) if depth == 2 || !(Enumerable === value)

      "[#{value.to_a.map { |item| to_json(item, depth + 1) }.join(",")}]"
    end

    def quote(text)
      %("#{text.b.gsub(/[\x00-\x1f"\\]/n) { |byte| format("\\u%04x", byte.ord) }}")
    end

    def report(error)
      places = (error.backtrace || []).select { |line| line.start_with?(SOURCE) }
      STDERR.puts "#{error.message} (#{error.class})", places.first(5).map { |place| "  from #{place}" }
      %({"error":"raised an error"})
    end

    def serve
      requests, replies = IO.new(3), IO.new(4, "wb")
      solution = nil
      # Not `gets`, which would set `$.` and `$_` for the solution.
      until requests.eof?
        request = requests.readpartial(64).chomp
        reply = begin
          if request == "load"
            (solution = load_solution) ? "{}" : %({"error":"defines no function"})
          else
            call(solution, request)
          end
        rescue StandardError, ScriptError, SystemStackError, NoMemoryError => error
          report(error)
        end
        STDOUT.flush unless STDOUT.closed?
        replies.write(reply, "\n")
        replies.flush
      end
    end
  end
end

def Object.method_added(name)
  GolfDriver.methods_defined << name if self == Object
end

GolfDriver.serve
