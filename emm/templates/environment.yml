{#- For the students' folder. Python has one version, since Binder does not understand a range. -#}
name: emm
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
{% for need in needs %}
  - {{ need | safe }}
{% endfor %}
  - pip
  - pip:
      - ./{{ wheel }}

