# A locale with a decimal comma, since a machine may have none. localedef also fails for the categories left out.
COMMA_LOCALE := $(BUILD)/locales/comma/LC_NUMERIC
CHECK_ENV := LOCPATH=$(BUILD)/locales

check-tests: $(COMMA_LOCALE)
$(COMMA_LOCALE): $(DIR)/locale/comma $(DIR)/locale/charmap
	@mkdir -p $(@D)
	@localedef --quiet -c -f $(DIR)/locale/charmap -i $< $(@D) || true
