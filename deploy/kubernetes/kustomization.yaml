# Needs a PostgreSQL server and the secret named carillon: see docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - nodes.yaml
  - executor.yaml
images:
  # Set newName and newTag to where you pushed the image.
  - name: carillon
    newTag: 0.2.0
